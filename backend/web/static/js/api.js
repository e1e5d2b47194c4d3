/** Requests to the server. Paths are relative, so the page works under any path prefix. */

export class ApiError extends Error {
  constructor({ code, message }, response) {
    super(message ?? code);
    this.code = code;
    this.status = response?.status;
    this.retryAfterS = Number(response?.headers.get("Retry-After")) || null;
  }

  /** Only another key or token gets past it. */
  get needsSignIn() {
    return this.status === 401 || this.code === "missing_claim";
  }
}

/** Tells of `unauthenticated` and `disconnected`, whichever request met them. */
export const mishaps = new EventTarget();

export const get = (path) => request(path).then(bodyOf);
export const post = (path, body) => request(path, posting(body)).then(bodyOf);
export const remove = (path) => request(path, { method: "DELETE" });

export const messagePath = (reply, part, query) =>
  withQuery(`messages/${encodeURIComponent(reply.message_id)}/${part}`, query);
export const sessionPath = (id) => `sessions/${encodeURIComponent(id)}`;
export const withQuery = (path, query) => (query ? `${path}?${new URLSearchParams(query)}` : path);

export async function request(path, { accepting, ...options } = {}) {
  const response = await fetch(path, options).catch(rethrowAsLost);
  if (response.ok || response.status === accepting) return response;
  const body = await response.json().catch(() => null); // A proxy's error page is not JSON.
  const error = new ApiError(body?.error ?? {}, response);
  if (error.needsSignIn) mishaps.dispatchEvent(new CustomEvent("unauthenticated", { detail: error }));
  throw error;
}

/** The server-sent events of a POST, each with its name as `type`. The last is always `reply`. */
export async function* eventsOf(path, body, signal) {
  const response = await request(path, { ...posting(body), signal });
  for await (const block of blocksOf(response)) {
    const [type, data] = [fieldOf(block, "event"), fieldOf(block, "data")];
    if (type === "error") throw new ApiError(parse(data).error);
    if (type === "reply") return yield { type, reply: parse(data) };
    if (data) yield { type, ...parse(data) };
  }
  rethrowAsLost(new Error("The stream ended before its reply."));
}

/** JSON whose integers keep every digit: a long id would otherwise be rounded to another. */
export function parse(text) {
  return JSON.parse(text, (_key, value, context) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source)
      ? BigInt(context.source)
      : value,
  );
}

async function* blocksOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (true) {
    const { value, done } = await reader.read().catch(rethrowAsLost);
    if (done) return;
    const blocks = (unfinished + value).split(/\r?\n\r?\n/);
    unfinished = blocks.pop();
    yield* blocks;
  }
}

function fieldOf(block, name) {
  const lines = block.split(/\r?\n/).filter((line) => line.startsWith(`${name}:`));
  return lines.map((line) => line.slice(name.length + 1).trim()).join("\n");
}

function posting(body) {
  if (body instanceof FormData) return { method: "POST", body };
  return { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
}

async function bodyOf(response) {
  const text = await response.text().catch(rethrowAsLost);
  return text ? parse(text) : null;
}

function rethrowAsLost(error) {
  if (error.name === "AbortError") throw error;
  mishaps.dispatchEvent(new Event("disconnected"));
  throw new ApiError({ code: "disconnected", message: error.message });
}
