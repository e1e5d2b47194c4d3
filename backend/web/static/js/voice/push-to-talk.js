/** The talk button: hold it and let go to send, or tap to start and tap again to send. */

import { byId, fill } from "../dom.js";
import { announce, dismissWarning, warn } from "../notices.js";
import { Microphone } from "./microphone.js";
import { speaker } from "./speaker.js";

const HOLD_MS = 450;
const LONGEST_S = 290; // The server takes five minutes.
const HINTS = {
  idle: "Segure o microfone para falar, ou toque uma vez para começar.",
  opening: "Abrindo o microfone. Se o navegador perguntar, permita o acesso.",
  held: "Estou ouvindo. Solte para enviar.",
  tapped: "Estou ouvindo. Toque de novo para enviar.",
};

const talk = byId("talk");
let take = null; // the recording under way
let isHeld = false;
let send;

export function startPushToTalk(onRecording) {
  send = onRecording;
  listenToPointer();
  listenToKeyboard();
  // A screen reader or voice control sends a click with no press before it.
  talk.addEventListener("click", (event) => event.detail === 0 && !isHeld && toggle());
  byId("discard").addEventListener("click", discardAndRefocus);
  render();
}

export function discardRecording() {
  end({ keep: false });
}

function listenToPointer() {
  talk.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    talk.setPointerCapture(event.pointerId);
    press();
  });
  talk.addEventListener("pointerup", release);
  talk.addEventListener("pointercancel", letGo);
  talk.addEventListener("contextmenu", (event) => event.preventDefault()); // a long press, on a phone
}

function listenToKeyboard() {
  const isTalkKey = (event) => event.key === " " || event.key === "Enter";
  talk.addEventListener("keydown", (event) => {
    if (!isTalkKey(event)) return;
    event.preventDefault();
    if (!event.repeat) press();
  });
  talk.addEventListener("keyup", (event) => {
    if (!isTalkKey(event)) return;
    event.preventDefault();
    release();
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && take && discardAndRefocus());
}

function press() {
  isHeld = true;
  toggle();
}

/** Time spent on the browser's permission prompt is no part of a hold. */
function release() {
  if (isHeld && take?.recorder && performance.now() - take.startedAt > HOLD_MS) end({ keep: true });
  letGo();
}

function letGo() {
  isHeld = false;
  render();
}

function toggle() {
  if (take) end({ keep: true });
  else begin();
}

function discardAndRefocus() {
  discardRecording();
  talk.focus();
  announce("Gravação descartada.");
}

async function begin() {
  const own = (take = {});
  dismissWarning();
  speaker.welcomeVoice();
  render();
  try {
    const microphone = await Microphone.open(byId("recording-meter"), () => end({ keep: true }));
    if (take === own) record(microphone);
    else microphone.close();
  } catch (error) {
    discardRecording();
    warn(error);
  }
}

function record(microphone) {
  const recorder = new MediaRecorder(microphone.stream);
  Object.assign(take, { microphone, recorder, startedAt: performance.now(), clock: setInterval(tick, 250) });
  recorder.start();
  tick();
  render();
}

function tick() {
  const seconds = Math.floor((performance.now() - take.startedAt) / 1000);
  fill(byId("elapsed"), `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  if (seconds >= LONGEST_S) end({ keep: true });
}

function end({ keep }) {
  const { microphone, recorder, clock } = take ?? {};
  take = null;
  render();
  if (!recorder) return;
  clearInterval(clock);
  if (keep) recorder.addEventListener("dataavailable", ({ data }) => send(data));
  recorder.stop();
  microphone.close();
}

function render() {
  const isRecording = Boolean(take?.recorder);
  const state = isRecording ? (isHeld ? "held" : "tapped") : take ? "opening" : "idle";
  byId("composer").dataset.state = state;
  byId("recording").hidden = !isRecording;
  talk.ariaPressed = String(isRecording);
  fill(byId("hint"), HINTS[state]);
}
