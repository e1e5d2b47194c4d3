/** Changes to the glossary: what the last one did to the answers, and the list of them all. */

import { get, withQuery } from "../../api.js";
import { button, byId, fill, h, iconButton } from "../../dom.js";
import { count, counted, moment } from "../../formats.js";
import { attempt, problemLine } from "../../notices.js";
import { nothingYet } from "../parts.js";
import { badge } from "./controls.js";
import { KINDS, gist, nameOf } from "./wording.js";

const PAGE = 20;

export function historyList(desk) {
  const [list, line] = [h("ul.entries"), problemLine()];
  const more = button("Mostrar mais", () => attempt(line, () => load([...list.children])));

  async function load(kept = []) {
    const query = { limit: PAGE + 1, ...(kept.length && { before: kept.at(-1).dataset.id }) };
    const { items } = await get(withQuery("glossary/changes", query));
    const cards = [...kept, ...items.slice(0, PAGE).map((change) => changeCard(change, desk))];
    fill(list, cards, !cards.length && nothingYet("Nada foi ensinado por aqui ainda."));
    more.hidden = items.length <= PAGE;
  }

  return { content: [list, line, more], load };
}

function changeCard(change, desk) {
  const { id, entries, size, author, created_at: madeAt, undone_by: undoer, undone_at: undoneAt } = change;
  const line = problemLine();
  const lines = entries.map((entry) =>
    h(
      "p",
      {},
      h("strong", {}, titleOf(entry)),
      h("small", {}, entry.content ? gist(entry.content) : "Removida"),
    ),
  );
  const rest = size > entries.length && h("small", {}, `E mais ${count(size - entries.length)}.`);
  const facts = [`Nº ${id} · por ${author} em ${moment(madeAt)}`];
  if (undoneAt) facts.push(badge(`desfeita por ${undoer} em ${moment(undoneAt)}`, "partial"));
  return h(
    "li.card",
    { "data-id": id },
    h("div.spread", {}, h("div", {}, lines, rest), !undoneAt && undoButton(id, desk, line)),
    h("p.meta", {}, facts),
    line,
  );
}

const titleOf = (entry) => (entry.name ? `${KINDS[entry.kind]} ${nameOf(entry)}` : KINDS[entry.kind]);

const undoButton = (id, desk, line) =>
  button("Desfazer", () => attempt(line, () => desk.undo(id)), { symbol: "retry" });

export function outcomeOf({ change, recheck }, desk) {
  const line = problemLine();
  const what = change && (change.size > 1 ? `${count(change.size)} entradas` : titleOf(change.entries[0]));
  const verb = change?.undone_at ? "Desfeito" : change?.entries.some((e) => e.content) ? "Salvo" : "Removido";
  const close = iconButton("close", "Fechar o resultado", () => {
    card.remove();
    byId("title").focus();
  });
  const words = [h("h3", {}, change ? `${verb}: ${what}` : "Nada mudou."), change && verdict(recheck)];
  const card = h(
    "section.card",
    { "aria-label": "Resultado da mudança" },
    h(
      "div.spread",
      {},
      h("div", { role: "status" }, words),
      h("div.actions", {}, change && !change.undone_at && undoButton(change.id, desk, line), close),
    ),
    line,
    recheck.moved.length > 0 && h("ul.moves", { tabindex: "0" }, recheck.moved.map(move)),
  );
  return card;
}

function verdict({ total, asked, moved }) {
  if (!total) return h("small", {}, "Aprove consultas verificadas, e eu as refaço a cada mudança.");
  if (!asked) return h("small", {}, "Não consegui refazer as perguntas verificadas.");
  const questions = counted(asked, "pergunta verificada", "perguntas verificadas");
  const ending = moved.length
    ? counted(moved.length, "resposta mudou", "respostas mudaram")
    : "nenhuma mudou";
  return h("small", {}, `Refiz ${questions}${asked < total ? `, de ${count(total)}` : ""}: ${ending}.`);
}

function move({ question, before, after, approved, agrees }) {
  const answers = { Antes: before, Agora: after, ...(!agrees && { Verificada: approved }) };
  const mark = agrees ? badge("igual à verificada", "up") : badge("difere da verificada", "down");
  const pairs = Object.entries(answers).map(([term, { content }]) => [
    h("dt", {}, term),
    h("dd", {}, content),
  ]);
  return h("li", {}, h("p", {}, h("strong", {}, question), " ", mark), h("dl", {}, pairs));
}
