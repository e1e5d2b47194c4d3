/** Runs on the audio thread: packs the microphone's samples into frames of 16-bit PCM. */

const FRAME_S = 0.032;
const FULL_SCALE = 32767;

class Capture extends AudioWorkletProcessor {
  #frame = new Int16Array(Math.round(sampleRate * FRAME_S));
  #filled = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.#frame[this.#filled++] = Math.max(-1, Math.min(1, sample)) * FULL_SCALE;
      if (this.#filled === this.#frame.length) {
        this.port.postMessage(this.#frame);
        this.#filled = 0;
      }
    }
    return true;
  }
}

registerProcessor("capture", Capture);
