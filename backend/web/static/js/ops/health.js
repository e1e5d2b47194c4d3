/** The state of each component, kept up to date. */

import { checkCondition, condition, progressBar } from "../condition.js";
import { button, fill, h } from "../dom.js";
import { intro } from "./parts.js";

const COMPONENTS = {
  database: ["Banco de dados", "De onde vêm as respostas"],
  store: ["Armazenamento", "Conversas, avaliações e documentos"],
  llm: ["Modelo de linguagem", "Para as perguntas mais difíceis"],
  speech: ["Reconhecimento de fala", "Transcreve as perguntas faladas"],
  voice: ["Voz", "Lê as respostas. Sem ela, fala o navegador"],
};
const STATUSES = { ok: "Funcionando", starting: "Carregando", down: "Indisponível" };
const HEADLINES = {
  ok: "Tudo funcionando",
  starting: "Ainda carregando",
  degraded: "Funcionando em parte",
  down: "Fora do ar",
};

const summary = h("span", { role: "status" });
const cards = h("ul.components");
condition.addEventListener("change", render);

export async function healthPanel() {
  await checkCondition();
  const refresh = button("Atualizar", checkCondition, { symbol: "retry" });
  return [intro(summary, "O estado de cada parte do Prosa neste servidor.", refresh), cards];
}

function render() {
  const { status, components, voice } = condition.health ?? {};
  const headline = HEADLINES[status] ?? "Sem conexão com o servidor";
  if (summary.textContent !== headline) fill(summary, headline);
  const states = { ...components, voice };
  fill(
    cards,
    Object.entries(COMPONENTS).map(([name, words]) => states[name] && card(words, states[name])),
  );
}

function card([title, purpose], { status, model, detail, progress }) {
  return h(
    "li.card",
    {},
    h("p.state", {}, h(`span.dot.${status}`), STATUSES[status]),
    h("h3", {}, title),
    h("p.quiet", {}, purpose),
    model && h("code", {}, model),
    progressBar(progress),
    detail && h("small", { lang: "en" }, detail),
  );
}
