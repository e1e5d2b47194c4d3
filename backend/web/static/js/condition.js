/** Watches /health, and says under the title what is still loading or has stopped. */

import { mishaps, request } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { percentage } from "./formats.js";
import { announce } from "./notices.js";

const CHECK_AGAIN_MS = { ok: 60_000, starting: 2000, degraded: 10_000, down: 5000, unreachable: 3000 };
const UNREACHABLE = "Sem conexão com o servidor. O que você escreveu está guardado, e sigo tentando.";
const SENTENCES = {
  store: {
    starting: "O histórico de conversas está sendo preparado.",
    down: "O servidor não está conseguindo guardar conversas, então não posso responder agora.",
  },
  database: {
    starting: "Estou conhecendo o banco de dados.",
    down: "O banco de dados está fora do ar. Por ora, só respondo sobre os documentos.",
  },
  speech: {
    starting: "O reconhecimento de fala ainda está carregando. Você já pode escrever.",
    down: "O reconhecimento de fala está indisponível. Você pode escrever.",
  },
  llm: {
    starting: "O modelo de linguagem ainda está carregando. Perguntas diretas já funcionam.",
    down: "O modelo de linguagem está indisponível. Perguntas diretas continuam funcionando.",
  },
};

/** Dispatches `change` after each check, and `back` when the server answers again. */
export const condition = Object.assign(new EventTarget(), { health: null });

let timer;
let isReachable = true;
let said = [];

export function watchCondition() {
  mishaps.addEventListener("disconnected", () => isReachable && checkIn(0));
  addEventListener("online", () => checkIn(0));
  checkCondition();
}

export async function checkCondition() {
  const health = await fetchHealth();
  if (health && !isReachable) condition.dispatchEvent(new Event("back"));
  isReachable = health !== null;
  condition.health = health;
  show(health ? troublesOf(health) : [{ sentence: UNREACHABLE, status: "down" }]);
  condition.dispatchEvent(new Event("change"));
  checkIn(CHECK_AGAIN_MS[health?.status ?? "unreachable"]);
}

export function progressBar(progress) {
  if (typeof progress !== "number") return null;
  const bar = h("progress", { value: progress, "aria-label": "Progresso do download" });
  return h("span.progress", {}, bar, percentage(progress));
}

function checkIn(delayMs) {
  clearTimeout(timer);
  timer = setTimeout(checkCondition, delayMs);
}

async function fetchHealth() {
  try {
    const health = await (await request("health", { accepting: 503 })).json();
    return health.components ? health : null;
  } catch (error) {
    return error.status === 429 ? condition.health : null;
  }
}

function troublesOf({ components }) {
  return Object.entries(SENTENCES)
    .map(([name, sentences]) => ({ ...components[name], sentence: sentences[components[name].status] }))
    .filter((trouble) => trouble.sentence);
}

function show(troubles) {
  const lines = troubles.map(({ status, sentence, progress }) =>
    h("p", {}, h(`span.dot.${status}`), h("span", {}, sentence), progressBar(progress)),
  );
  fill(byId("condition"), lines).hidden = !lines.length;
  const sentences = troubles.map((trouble) => trouble.sentence);
  sentences.filter((sentence) => !said.includes(sentence)).forEach(announce);
  said = sentences;
}
