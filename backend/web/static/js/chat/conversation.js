/** One session: its turns on the page, and the questions on their way to the server. */

import { eventsOf, get, sessionPath } from "../api.js";
import { h } from "../dom.js";
import { unanswered } from "../remembered.js";
import { Turn } from "./turn.js";

/**
 * Dispatches `change`; `asking` and `unanswered`, with a typed question; and `reply`, with the reply and
 * whether its sound comes with it.
 */
export class Conversation extends EventTarget {
  element = h("div.thread");
  #turns = [];
  #stopper = new AbortController();
  #queue = Promise.resolve();
  #waiting = 0;

  constructor(sessionId) {
    super();
    this.id = sessionId || newId();
    this.isSaved = Boolean(sessionId);
  }

  get title() {
    return this.isSaved ? this.#turns.find((turn) => turn.question)?.question : null;
  }

  get isEmpty() {
    return !this.#turns.length;
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  async load() {
    const { turns } = await get(sessionPath(this.id));
    const stored = turns.map(({ question, reply }) => this.#stored(question, reply));
    this.#turns.unshift(...stored);
    this.element.prepend(...stored.map((turn) => turn.element));
    this.#tell("change");
  }

  /** With `edited`, the question takes the place of that turn and of those after it. */
  async ask(question, edited = null) {
    this.#tell("asking", question);
    unanswered.set(question);
    const replaced = this.#turns.includes(edited) ? this.#turns.slice(this.#turns.indexOf(edited)) : [];
    for (const { element } of replaced) element.hidden = true;
    const turn = this.addTurn({ question, isInPlace: replaced.length > 0 });
    const body = firstSaved(replaced).then((replaces) => ({ question, session_id: this.id, replaces }));
    const wasAnswered = await this.#send(turn, "chat/stream", body, () => this.ask(question, edited));
    if (wasAnswered) this.remove(replaced);
    else for (const { element } of replaced) element.hidden = false; // The server still has them.
    if (unanswered.get() === question) unanswered.set(null);
    // From the box, an edit would be asked as a new turn.
    if (!wasAnswered && !edited) this.#tell("unanswered", question);
  }

  hear(recording) {
    this.#tell("asking", null);
    const body = new FormData();
    body.set("audio", recording, "pergunta");
    body.set("session_id", this.id);
    this.#send(this.addTurn({ isHeard: true }), "voice/stream", body, () => this.hear(recording));
  }

  stop() {
    this.#stopper.abort();
    this.#stopper = new AbortController();
  }

  addTurn(asked) {
    const turn = new Turn(asked, this);
    this.#turns.push(turn);
    this.element.append(turn.element);
    this.#tell("change");
    this.showLatest();
    // The button that asked may have just left the page, and would take the keyboard's place with it.
    if (!document.activeElement.offsetParent) turn.element.focus({ preventScroll: true });
    return turn;
  }

  remove(turns) {
    this.#turns = this.#turns.filter((turn) => !turns.includes(turn));
    for (const { element } of turns) element.remove();
    this.#tell("change");
  }

  /** Shows one of the server's events in its turn. */
  follow(turn, event, { isSpoken = false } = {}) {
    if (event.type === "transcription") turn.showHeard(event.text);
    if (event.type === "stage") turn.showStage(event.stage);
    if (event.type === "text") turn.showText(event.text);
    if (event.type === "reply") this.#finish(turn, event.reply, isSpoken);
  }

  /** Brings the last question to the top, so that its answer is read from its first line. */
  showLatest() {
    if (this.element.isConnected) this.element.lastElementChild?.scrollIntoView({ block: "start" });
  }

  #stored(question, reply) {
    const turn = new Turn({ question, isHeard: Boolean(reply.transcription) }, this);
    turn.showReply(reply);
    return turn;
  }

  #finish(turn, reply, isSpoken) {
    turn.showReply(reply);
    if (reply.message_id) this.isSaved = true;
    this.#tell("change");
    if (!turn.element.hidden) this.#tell("reply", { reply, isSpoken });
  }

  /** Questions go one at a time, since each may build on the one before. Resolves to whether a reply came. */
  async #send(turn, path, body, retry) {
    const { signal } = this.#stopper;
    this.#count(+1);
    this.#queue = this.#queue.then(async () => this.#stream(turn, eventsOf(path, await body, signal), retry));
    return this.#queue.finally(() => this.#count(-1));
  }

  async #stream(turn, events, retry) {
    try {
      for await (const event of events) this.follow(turn, event);
      return true;
    } catch (error) {
      if (error.name === "AbortError") turn.showStopped(retry);
      else turn.showFailure(error, retry);
      return false;
    }
  }

  #count(change) {
    this.#waiting += change;
    this.#tell("change");
  }

  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

/** Waits for any that is still being answered, since only its reply tells its message's id. */
async function firstSaved(turns) {
  return (await Promise.all(turns.map((turn) => turn.saved))).find(Boolean);
}

/** `crypto.randomUUID` exists only on secure origins. */
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
