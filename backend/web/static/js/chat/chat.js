/** The conversation view: joins the open conversation to the composer, the voice and the sidebar. */

import { condition } from "../condition.js";
import { byId, fill } from "../dom.js";
import { announce, dismissWarning, warn } from "../notices.js";
import { closeDrawer, isNarrow, setTitle } from "../shell.js";
import { leaveHandsFree, startHandsFree } from "../voice/hands-free.js";
import { discardRecording, startPushToTalk } from "../voice/push-to-talk.js";
import { speaker } from "../voice/speaker.js";
import { giveBack, startComposer, takeBack } from "./composer.js";
import { Conversation } from "./conversation.js";
import { addressOf, markOpen, refreshHistory, startHistory } from "./history.js";
import { showWelcome } from "./welcome.js";

// A conversation that was left goes on until its answer is saved, and can be returned to meanwhile.
const working = new Map();
let open = null;

export function startChat() {
  startComposer(ask);
  startPushToTalk((recording) => open?.hear(recording));
  startHandsFree(() => open);
  startHistory(forget);
  speaker.start();
  speaker.addEventListener("change", showStop);
  condition.addEventListener("back", refreshHistory);
  byId("stop").addEventListener("click", stop);
  byId("new-conversation").addEventListener("click", startAnew);
  byId("chat").addEventListener("keydown", (event) => event.key === "Escape" && stop());
}

export async function showChat(sessionId) {
  leaveChat();
  const conversation = (open = working.get(sessionId) ?? watched(new Conversation(sessionId)));
  fill(byId("thread"), conversation.element);
  render();
  if (!isNarrow.matches) byId("question").focus(); // On a phone it would raise the keyboard.
  if (sessionId && conversation.isEmpty) await load(conversation);
  conversation.showLatest();
}

export function leaveChat() {
  leaveHandsFree();
  discardRecording();
  speaker.stop();
  dismissWarning();
  markOpen(null);
  open = null;
}

async function load(conversation) {
  try {
    await conversation.load();
  } catch (error) {
    if (conversation !== open) return;
    const retry = () => conversation === open && showChat(conversation.id);
    if (error.status === 404) leaveDeleted();
    else condition.addEventListener("back", retry, { once: true });
    warn(error.status === 404 ? { code: "conversation_gone" } : error);
  }
}

function watched(conversation) {
  const listeners = {
    change: () => onChange(conversation),
    asking: ({ detail }) => onAsking(detail),
    unanswered: ({ detail }) => giveBack(detail),
    reply: ({ detail }) => onReply(conversation, detail),
  };
  for (const [name, listener] of Object.entries(listeners)) conversation.addEventListener(name, listener);
  return conversation;
}

function onChange(conversation) {
  if (conversation.isBusy) working.set(conversation.id, conversation);
  else working.delete(conversation.id);
  if (conversation === open) render();
}

function onAsking(question) {
  takeBack(question);
  speaker.stop();
  speaker.unlock();
  dismissWarning();
}

function onReply(conversation, { reply, isSpoken }) {
  if (reply.message_id) refreshHistory();
  if (conversation !== open) return;
  if (!speaker.isOn) announce(reply.content);
  else if (!isSpoken) speaker.say(reply);
}

function render() {
  if (open.isSaved) history.replaceState(null, "", addressOf(open.id));
  setTitle(open.title ?? (open.isSaved ? "Conversa" : "Nova conversa"));
  showWelcome(open.isEmpty && !open.isSaved, ask);
  markOpen(open.id);
  showStop();
}

function showStop() {
  const hasFocus = document.activeElement === byId("stop");
  byId("stop").hidden = !open?.isBusy && !speaker.isSpeaking;
  if (hasFocus && byId("stop").hidden) byId("talk").focus();
}

function ask(question) {
  open.ask(question);
}

function stop() {
  open.stop();
  speaker.stop();
}

function startAnew() {
  closeDrawer();
  if (location.hash) history.pushState(null, "", location.pathname + location.search);
  dispatchEvent(new Event("hashchange"));
}

/** The new conversation takes the deleted one's place in the browser's history, so Back goes past it. */
function leaveDeleted() {
  history.replaceState(null, "", location.pathname + location.search);
  startAnew();
}

function forget(sessionId) {
  working.get(sessionId)?.stop();
  if (open?.id === sessionId) leaveDeleted();
}
