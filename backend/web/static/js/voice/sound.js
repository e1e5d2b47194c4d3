/** A stored reply in the server's voice, read as it is made, so that the first sentence need not wait. */

import { messagePath, request } from "../api.js";

const WAV_HEADER_BYTES = 44;
const SAMPLE_RATE_OFFSET = 24;

export async function* soundOf(reply, signal) {
  const reader = (await request(messagePath(reply, "audio", { stream: true }), { signal })).body.getReader();
  let unread = new Uint8Array();
  let sampleRate = null;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    unread = joined(unread, chunk.value);
    if (!sampleRate) {
      if (unread.length < WAV_HEADER_BYTES) continue;
      sampleRate = new DataView(unread.buffer).getUint32(SAMPLE_RATE_OFFSET, true);
      unread = unread.slice(WAV_HEADER_BYTES);
    }
    const samples = new Int16Array(unread.buffer, 0, Math.floor(unread.length / 2));
    unread = unread.slice(samples.byteLength); // A chunk may end in the middle of a sample.
    yield { samples, sampleRate };
  }
}

function joined(first, second) {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
