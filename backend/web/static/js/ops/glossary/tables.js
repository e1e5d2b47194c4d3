/** The database's tables, a page at a time, each opening onto its columns. */

import { get, withQuery } from "../../api.js";
import { button, fill, h } from "../../dom.js";
import { count, counted } from "../../formats.js";
import { attempt, explanationOf, problemLine } from "../../notices.js";
import { nothingYet } from "../parts.js";
import { afterAPause, badge, row, some } from "./controls.js";
import { openDrafts } from "./drafts.js";
import { gist, inForce } from "./wording.js";

const PAGE = 20;
const COLUMNS_AT_ONCE = 30;
const SAMPLES_SHOWN = 4;

export function tableList(desk) {
  const [list, line, extent] = [h("ul.entries.tight"), problemLine(), h("p.meta", { role: "status" })];
  const cards = new Map();
  const explained = (work) => work.then(() => fill(line)).catch((error) => fill(line, explanationOf(error)));
  const search = searchBox(
    "Buscar tabela ou coluna",
    afterAPause(() => explained(show(0))),
  );
  const more = button("Mostrar mais", () => attempt(line, () => show(list.children.length)));
  more.hidden = true;

  async function show(offset, limit = PAGE) {
    const q = search.value;
    const { items, total } = await get(withQuery("glossary/tables", { q, offset, limit }));
    if (q !== search.value) return;
    const shown = items.map((table) => {
      if (!cards.has(table.name)) cards.set(table.name, tableCard(table.name, desk));
      return cards.get(table.name).headed(table);
    });
    fill(
      list,
      [...list.children].slice(0, offset),
      shown,
      !total && nothingYet("Nenhuma tabela com esse nome."),
    );
    fill(extent, total > PAGE && `${count(list.children.length)} de ${count(total)} tabelas`);
    more.hidden = list.children.length >= total;
  }

  const load = () => Promise.all([show(0), ...[...cards.values()].map((card) => card.refresh())]);
  return { content: [h("div.field", {}, search), line, list, extent, more], load };
}

const searchBox = (label, oninput) =>
  h("input", { type: "search", "aria-label": label, placeholder: label, maxlength: 200, oninput });

function tableCard(name, desk) {
  const [summary, body, line] = [h("summary.row"), h("div.columns"), problemLine()];
  const details = h("details", { ontoggle: () => attempt(line, refresh) }, summary, line, body);
  const element = h("li.card", {}, details);
  const columns = h("div");
  let table;
  const search = searchBox("Buscar coluna", showColumns);

  async function refresh() {
    if (!details.open) return;
    table = await get(withQuery("glossary/columns", { table: name }));
    const said = gist(inForce(table.entry));
    const actions = [
      button("Descrever a tabela", () => desk.edit(table.entry), { look: "soft", symbol: "edit" }),
      table.columns.length > 0 && button("Rascunhos", () => openDrafts(desk, [name])),
    ];
    showColumns();
    fill(
      body,
      said && h("p", {}, said),
      h("div.actions", {}, actions),
      table.columns.length > COLUMNS_AT_ONCE / 2 && h("div.field", {}, search),
      columns,
      table.joins.map((join) => h("p.meta", {}, "Liga-se por", h("code", {}, join))),
    );
  }

  function showColumns() {
    const wanted = search.value.trim().toLowerCase();
    const fitting = table.columns.filter(({ entry, label }) =>
      `${entry.name} ${label} ${gist(inForce(entry))}`.toLowerCase().includes(wanted),
    );
    fill(
      columns,
      some(fitting, COLUMNS_AT_ONCE, (column) => columnRow(column, desk)),
    );
  }

  function headed({ label, rows, is_hidden: isHidden, is_described: isDescribed }) {
    const facts = [label !== name && label, rows !== null && counted(rows, "linha", "linhas")];
    const words = [h("strong", {}, name), " ", h("small", {}, facts.filter(Boolean).join(" · "))];
    const mark = isHidden ? badge("oculta", "partial") : isDescribed && badge("descrita", "approved");
    fill(summary, h("span.row-words", {}, words), mark, h("span.fold"));
    return element;
  }

  return { headed, refresh };
}

function columnRow({ entry, samples }, desk) {
  const content = inForce(entry);
  const examples = samples.slice(0, SAMPLES_SHOWN).map(({ code }) => code);
  const said = gist(content);
  const mark = content.hidden ? badge("oculta", "partial") : said && badge("descrita", "approved");
  return row(() => desk.edit(entry), entry.name, said || examples.join(" · "), mark);
}
