/** Entries that Prosa proposes. None binds anybody until it is saved. */

import { post } from "../../api.js";
import { button, fill, h } from "../../dom.js";
import { count, counted } from "../../formats.js";
import { attempt, form, problemLine } from "../../notices.js";
import { badge, folded, row, some } from "./controls.js";
import { leadCard, quiet } from "./leads.js";
import { sheet } from "./sheet.js";
import { KINDS, gist, nameOf, withoutBlanks } from "./wording.js";

const SOURCES = {
  starter: "documentação do ERP",
  dictionary: "dicionário do ERP",
  comment: "comentário no banco",
  model: "modelo",
  name: "palpite pelo nome",
};
const FIGURES = {
  metric: (figure) => `dá ${count(figure)}`,
  filter: (figure) => counted(figure, "linha", "linhas"),
  join: (figure) => `${count(figure)}% das linhas têm par`,
};
const [IN_THE_CARD, IN_A_SHEET] = [5, 50];
const drafted = new Map(); // by their tables

/** Drafting runs many queries, so a draft that is saved only leaves the list. Other changes draft anew. */
export function forgetDrafts(saved) {
  if (!saved || saved.every(({ content }) => !content) || saved.some(({ content }) => content?.hidden)) {
    return drafted.clear();
  }
  const gone = new Set(saved.map(keyOf));
  for (const each of drafted.values()) each.items = each.items.filter(({ entry }) => !gone.has(keyOf(entry)));
}

export function draftsCard(desk) {
  const { content, load } = drafts(desk, [], IN_THE_CARD);
  return { content: leadCard("Rascunhos", content), load };
}

export function openDrafts(desk, tables) {
  const [{ content, load }, line] = [drafts(desk, tables, IN_A_SHEET), problemLine()];
  sheet(`Rascunhos para ${tables.join(", ")}`, line, content);
  attempt(line, load);
}

function drafts(desk, tables, atOnce) {
  const [content, line] = [h("div.part", {}, quiet("Lendo o banco de dados…")), problemLine()];

  async function load(askModel = false) {
    if (askModel || !drafted.has(tables.join())) {
      drafted.set(tables.join(), await post("glossary/drafts", { tables, ask_model: askModel }));
    }
    const { items, ...known } = drafted.get(tables.join());
    const meanings = items.filter((item) => !(item.entry.kind in FIGURES) && gist(sure(item).content));
    const actions = [
      meanings.length > 1 &&
        button("Rever os nomes de uma vez", () => review(meanings, desk), { look: "soft" }),
      known.has_model && button("Pedir ideias ao modelo", () => attempt(line, () => load(true))),
    ];
    const notes = known.notes.map((note) => h("small", { lang: "en" }, note));
    fill(
      content,
      items.length ? some(items, atOnce, (item) => draftRow(item, desk)) : quiet("Nada a propor."),
      h("div.actions", {}, actions),
      line,
      notes.length > 0 && folded("Observações", false, notes),
    );
  }

  return { content, load };
}

const keyOf = (entry) => `${entry.kind} ${nameOf(entry)}`;

function draftRow({ entry: { content, ...subject }, source, figure, guessed_codes: guessed }, desk) {
  const facts = [figure !== null && FIGURES[subject.kind](figure), gist(content)].filter(Boolean);
  const doubt = guessed.length ? ` Confira os códigos ${guessed.join(", ")}: são palpites.` : "";
  const open = () =>
    desk.edit({ ...subject, additions: content, note: `Rascunho: ${SOURCES[source]}.${doubt}` });
  return row(open, nameOf(subject), facts.join(" · "), badge(KINDS[subject.kind]));
}

/** Without the codes that are only guesses, which need a look each. */
function sure({ entry, guessed_codes: guessed }) {
  const codes = Object.entries(entry.content.values ?? {}).filter(([code]) => !guessed.includes(code));
  return { ...entry, content: withoutBlanks({ ...entry.content, values: Object.fromEntries(codes) }) };
}

function review(items, desk) {
  const boxes = items.map(() => h("input", { type: "checkbox", checked: true }));
  const lines = items.map((item, index) => {
    const words = [h("strong", {}, nameOf(item.entry)), " ", quiet(gist(sure(item).content))];
    return h(
      "li",
      {},
      h("label.row", {}, boxes[index], h("span.row-words", {}, words), badge(SOURCES[item.source])),
    );
  });
  const save = () => desk.save(items.filter((_, index) => boxes[index].checked).map(sure));
  const fields = [quiet("Desmarque o que estiver errado."), h("ul.row-list", {}, lines)];
  sheet(
    "Nomes de tabelas e colunas",
    form("", save, fields, h("button.button.primary", {}, "Salvar os marcados")),
  );
}
