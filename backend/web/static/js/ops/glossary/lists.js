/** The metrics, filters, joins and general rules that the glossary has. */

import { get, withQuery } from "../../api.js";
import { button, fill, h } from "../../dom.js";
import { row, some } from "./controls.js";
import { gist, inForce, nameOf, signature } from "./wording.js";

const PAGE = 30;
const ABOUT = {
  metric: [
    "Nova métrica",
    "Uma conta com nome, como “faturamento”. Quem perguntar recebe sempre o mesmo número.",
  ],
  filter: ["Novo filtro", "Uma condição com nome, como “cliente ativo”."],
  join: ["Nova ligação", "As chaves entre tabelas que o banco não declara e que eu não descobri."],
  general: ["Editar as regras", "O início do ano fiscal, e instruções e exemplos para o modelo."],
};

export function entryList(desk, kinds) {
  const [kind] = kinds;
  const [verb, explanation] = ABOUT[kind];
  const list = h("div.card.listing", { hidden: true });
  const symbol = kind === "general" ? "edit" : "plus";
  const add = button(verb, () => desk.edit({ kind }), { look: "primary", symbol });

  async function load() {
    const query = kinds.map((each) => ["kind", each]);
    const { items } = await get(withQuery("glossary/entries", query));
    const build = (entry) =>
      row(() => desk.edit(entry), nameOf(entry), [gist(inForce(entry)), h("em", {}, signature(entry))]);
    fill(list, some(items, PAGE, build)).hidden = !items.length;
  }

  return { content: [h("div.intro", {}, h("div", {}, h("p.quiet", {}, explanation)), add), list], load };
}
