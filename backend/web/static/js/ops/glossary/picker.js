/** Chooses a table, then perhaps one of its columns, then perhaps one of that column's codes. */

import { get, withQuery } from "../../api.js";
import { field, fill, h } from "../../dom.js";
import { explanationOf, problemLine } from "../../notices.js";
import { afterAPause, select, withOptions } from "./controls.js";

const MOST_IN_A_MENU = 60;
const CHOOSE = ["", "Escolha…"];
let lists = 0;

/** `onPick` gets `{ table, columns, column, code }` as deep as `depth`, or null while something is missing. */
export function picker(depth, onPick, { labels = ["Tabela", "Coluna"] } = {}) {
  const [tablePlace, line] = [h("div"), problemLine()];
  const [columnMenu, codeMenu] = [select([CHOOSE]), select([CHOOSE])];
  const explained = (work) => work.then(() => fill(line)).catch((error) => fill(line, explanationOf(error)));
  let [table, columns] = ["", []];
  const column = () => columns.find(({ entry }) => entry.name === columnMenu.value);

  function tell() {
    const picked = { table, columns, column: column(), code: codeMenu.value };
    onPick(picked[depth] ? picked : null);
  }

  async function setTable(name) {
    if (name === table) return;
    table = name;
    const found = name ? (await get(withQuery("glossary/columns", { table: name }))).columns : [];
    if (name !== table) return;
    columns = found.filter((each) => each.sql && (depth !== "code" || each.is_coded));
    withOptions(columnMenu, [CHOOSE, ...columns.map(({ entry, label }) => option(entry.name, label))]);
    setColumn();
  }

  function setColumn() {
    withOptions(codeMenu, [CHOOSE, ...(column()?.samples ?? []).map(({ code }) => [code, code])]);
    tell();
  }

  columnMenu.addEventListener("change", setColumn);
  codeMenu.addEventListener("change", tell);
  explained(
    tableControl(labels[0], (name) => explained(setTable(name))).then((own) => fill(tablePlace, own)),
  );
  const menus = [
    depth !== "table" && field(labels[1], columnMenu),
    depth === "code" && field("Código", codeMenu),
  ];
  return h("div", {}, h("div.side-by-side", {}, tablePlace, menus), line);
}

export const option = (name, label) => [
  name,
  label.toLowerCase() === name.toLowerCase() ? name : `${name} (${label})`,
];

/** A menu of a few tables, or a search among many. */
async function tableControl(label, onChoice) {
  const find = (q) => get(withQuery("glossary/tables", { q, limit: MOST_IN_A_MENU }));
  const optionsOf = ({ items }) =>
    items.filter((each) => !each.is_hidden).map((each) => option(each.name, each.label));
  const first = await find("");
  if (first.total <= MOST_IN_A_MENU) {
    const menu = select([CHOOSE, ...optionsOf(first)]);
    menu.addEventListener("change", () => onChoice(menu.value));
    return field(label, menu);
  }
  const list = withOptions(h("datalist", { id: `tables-${++lists}` }), optionsOf(first));
  const oninput = afterAPause(async () => {
    const typed = box.value.trim();
    const options = optionsOf(await find(typed).catch(() => first));
    if (typed !== box.value.trim()) return;
    withOptions(list, options);
    onChoice(options.find(([name]) => name.toLowerCase() === typed.toLowerCase())?.[0] ?? "");
  });
  const box = h("input", { list: list.id, placeholder: "Digite para buscar", autocomplete: "off", oninput });
  return [field(label, box), list];
}
