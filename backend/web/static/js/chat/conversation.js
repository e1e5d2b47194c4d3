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
  title = null;
  #stopper = new AbortController();
  #queue = Promise.resolve();
  #waiting = 0;

  constructor(sessionId) {
    super();
    this.id = sessionId || newId();
    this.isSaved = Boolean(sessionId);
  }

  get isEmpty() {
    return !this.element.hasChildNodes();
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  async load() {
    const { turns } = await get(sessionPath(this.id));
    this.element.prepend(...turns.map(({ question, reply }) => this.#stored(question, reply)));
    this.title = turns[0]?.question;
    this.#tell("change");
  }

  async ask(question) {
    this.#tell("asking", question);
    unanswered.set(question);
    const body = { question, session_id: this.id };
    const retry = () => this.ask(question);
    const wasAnswered = await this.#send(this.addTurn({ question }), "chat/stream", body, retry);
    if (unanswered.get() === question) unanswered.set(null);
    if (!wasAnswered) this.#tell("unanswered", question);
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
    const turn = new Turn(asked, (question) => this.ask(question));
    this.element.append(turn.element);
    this.#tell("change");
    this.showLatest();
    // The button that asked may have just left the page, and would take the keyboard's place with it.
    if (!document.activeElement.offsetParent) turn.element.focus({ preventScroll: true });
    return turn;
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
    const turn = new Turn({ question, isHeard: Boolean(reply.transcription) }, (next) => this.ask(next));
    turn.showReply(reply);
    return turn.element;
  }

  #finish(turn, reply, isSpoken) {
    turn.showReply(reply);
    if (reply.message_id) {
      this.isSaved = true;
      this.title ??= turn.question;
    }
    this.#tell("change");
    this.#tell("reply", { reply, isSpoken });
  }

  /** Questions go one at a time, since each may build on the one before. Resolves to whether a reply came. */
  async #send(turn, path, body, retry) {
    const { signal } = this.#stopper;
    this.#count(+1);
    this.#queue = this.#queue.then(() => this.#stream(turn, eventsOf(path, body, signal), retry));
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

/** `crypto.randomUUID` exists only on secure origins. */
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
