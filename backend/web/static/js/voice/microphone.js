/** The microphone, and the meter that shows that it hears. */

import { fill, h } from "../dom.js";

const SPEECH = { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true };
const REFUSALS = {
  NotAllowedError: "microphone_refused",
  SecurityError: "microphone_refused",
  NotFoundError: "microphone_missing",
  OverconstrainedError: "microphone_missing",
};
const METER_BARS = 96;
const METER_STEP_MS = 70;
const QUIETEST_DB = -55;

export const failure = (code) => Object.assign(new Error(code), { code });

export class Microphone {
  #timer;

  /** Throws an error whose `code` explains why not. `onLost` is called if the device goes away. */
  static async open(meter, onLost) {
    if (!isSecureContext) throw failure("insecure_origin");
    if (!navigator.mediaDevices || !window.MediaRecorder) throw failure("cannot_record");
    const stream = await navigator.mediaDevices.getUserMedia({ audio: SPEECH }).catch((error) => {
      throw failure(REFUSALS[error.name] ?? "microphone_busy");
    });
    stream.getTracks()[0].addEventListener("ended", onLost);
    return new Microphone(stream, meter);
  }

  constructor(stream, meter) {
    this.stream = stream;
    this.context = new AudioContext();
    this.source = this.context.createMediaStreamSource(stream);
    this.#drive(meter);
  }

  close() {
    clearInterval(this.#timer);
    for (const track of this.stream.getTracks()) track.stop();
    this.context.close();
  }

  #drive(meter) {
    const analyser = this.source.connect(this.context.createAnalyser());
    const samples = new Float32Array(analyser.fftSize);
    fill(
      meter,
      Array.from({ length: METER_BARS }, () => h("span")),
    );
    this.#timer = setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      meter.appendChild(meter.firstChild).style.setProperty("--level", levelOf(samples));
    }, METER_STEP_MS);
  }
}

/** From 0 to 1, in decibels, as the ear has it. */
function levelOf(samples) {
  const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
  return Math.max(0, 1 - (10 * Math.log10(power)) / QUIETEST_DB);
}
