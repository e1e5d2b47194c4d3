/** The browser's voices that run on the device. With any other, it sends the text to its maker. */

const LOADING_MS = 1000;

/** The best in Portuguese, or null. An utterance must name it: left to choose, a browser may go online. */
export async function localVoice() {
  if (!window.speechSynthesis) return null;
  if (!speechSynthesis.getVoices().length) await loaded();
  const voices = speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && voice.lang.startsWith("pt"));
  return voices.find((voice) => /^pt.BR/i.test(voice.lang)) ?? voices[0] ?? null;
}

/** The first `getVoices` only starts to load them, and a browser that has none never says so. */
function loaded() {
  return new Promise((resolve) => {
    speechSynthesis.addEventListener("voiceschanged", resolve, { once: true });
    setTimeout(resolve, LOADING_MS);
  });
}
