/** Everything that the page says aloud: the server's voice, or the device's where the server has none. */

import { condition } from "../condition.js";
import { byId } from "../dom.js";
import { announce, warn } from "../notices.js";
import { chosenAloud } from "../remembered.js";
import { localVoice } from "./local-voice.js";
import { soundOf } from "./sound.js";

const FULL_SCALE = 32768;
const CUT_SHORT = ["canceled", "interrupted"];

/** Dispatches `change` when it starts or stops speaking. */
class Speaker extends EventTarget {
  isOn = false;
  #context;
  #sounds = new Set(); // playing or queued
  #utterances = new Set();
  #fetching = null;
  #freeAt = 0;
  #onEnd = null;

  get isSpeaking() {
    return this.#sounds.size > 0 || this.usesBrowserVoice || this.#fetching !== null;
  }

  get usesBrowserVoice() {
    return this.#utterances.size > 0;
  }

  start() {
    this.#turn(chosenAloud.get() ?? false);
    byId("aloud").addEventListener("click", () => {
      chosenAloud.set(!this.isOn);
      this.#turn(!this.isOn);
    });
    addEventListener("pagehide", () => this.stop());
  }

  /** Who speaks is answered aloud, unless they have turned that off. */
  welcomeVoice() {
    this.stop();
    this.#turn(chosenAloud.get() ?? true);
    this.unlock();
  }

  /** Browsers allow sound only if it is prepared during a click or a key press. */
  unlock() {
    this.#context ??= new AudioContext();
    this.#context.resume();
  }

  /** Replaces whatever is being said. `onEnd` is called when the reply ends or is cut short. */
  async say(reply, onEnd = null) {
    this.stop();
    this.#onEnd = onEnd;
    const fetching = (this.#fetching = new AbortController());
    this.#changed();
    const wasSpoken = await this.#playFromServer(reply, fetching.signal);
    const voice = wasSpoken ? null : await localVoice();
    if (fetching.signal.aborted) return;
    if (voice) this.#recite(reply, voice);
    else if (!wasSpoken) leaveUnspoken(reply);
    this.#fetching = null;
    this.#changed();
  }

  /** Plays 16-bit samples right after what is already queued. */
  queue(samples, sampleRate) {
    if (!samples.length) return;
    const sound = new AudioBuffer({ length: samples.length, sampleRate });
    sound.copyToChannel(
      Float32Array.from(samples, (sample) => sample / FULL_SCALE),
      0,
    );
    this.#play(sound);
    this.#changed();
  }

  stop() {
    this.#fetching?.abort();
    this.#fetching = null;
    this.#freeAt = 0;
    for (const source of this.#sounds) source.stop();
    this.#sounds.clear();
    if (this.usesBrowserVoice) speechSynthesis.cancel();
    this.#utterances.clear();
    this.#changed();
  }

  #turn(isOn) {
    this.isOn = isOn;
    byId("aloud").ariaChecked = String(isOn);
    byId("aloud")
      .querySelector("use")
      .setAttribute("href", isOn ? "#i-sound" : "#i-silent");
    if (!isOn) this.stop();
  }

  /** Resolves to whether any of the reply was played. */
  async #playFromServer(reply, signal) {
    if (!reply.message_id || !serverHasVoice()) return false;
    try {
      for await (const { samples, sampleRate } of soundOf(reply, signal)) this.queue(samples, sampleRate);
    } catch {
      if (!signal.aborted && this.#freeAt) warn({ code: "voice_unavailable" });
    }
    return this.#freeAt > 0;
  }

  #play(sound) {
    const source = new AudioBufferSourceNode(this.#context, { buffer: sound });
    const startAt = Math.max(this.#freeAt, this.#context.currentTime);
    this.#freeAt = startAt + sound.duration;
    this.#sounds.add(source);
    source.onended = () => this.#sounds.delete(source) && this.#changed();
    source.connect(this.#context.destination);
    source.start(startAt);
  }

  /** Sentence by sentence, since some browsers cut a long utterance short. */
  #recite(reply, voice) {
    for (const sentence of reply.content.split(/(?<=[.!?])\s+/)) {
      const utterance = Object.assign(new SpeechSynthesisUtterance(sentence), { lang: voice.lang, voice });
      utterance.onend = utterance.onerror = ({ error }) => {
        if (!this.#utterances.delete(utterance)) return;
        if (error && !CUT_SHORT.includes(error)) warn({ code: "voice_unavailable" });
        this.#changed();
      };
      this.#utterances.add(utterance);
      speechSynthesis.speak(utterance);
    }
  }

  #changed() {
    if (!this.isSpeaking) {
      this.#onEnd?.();
      this.#onEnd = null;
    }
    this.dispatchEvent(new Event("change"));
  }
}

const serverHasVoice = () => condition.health?.voice.status !== "down";

/** The reply to a silence is not saved, so that the server cannot speak it says nothing of its voice. */
function leaveUnspoken({ content, message_id: isSaved }) {
  announce(content);
  if (isSaved) warn({ code: serverHasVoice() ? "voice_unavailable" : "no_voice" });
}

export const speaker = new Speaker();
