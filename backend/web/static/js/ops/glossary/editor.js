/** Edits one entry beside a preview of its figures, which follows the typing. */

import { get, withQuery } from "../../api.js";
import { button, field, fill, h } from "../../dom.js";
import { attempt, explanationOf, problemLine } from "../../notices.js";
import { select, switcher } from "./controls.js";
import { FORMS } from "./forms.js";
import { picker } from "./picker.js";
import { livePreview } from "./preview.js";
import { sheet } from "./sheet.js";
import { KINDS, added, gist, nameOf, signature, withoutBlanks } from "./wording.js";

const NEW = { metric: "Nova métrica", filter: "Novo filtro", join: "Nova ligação", general: KINDS.general };

/** `subject` names an entry, perhaps with `additions` to it; or else it has a `word` to find a place for. */
export function openEditor(desk, subject) {
  const place = h("div");
  let latest;

  async function show(chosen) {
    const mine = (latest = chosen && editing(desk, { question: subject.question, ...chosen }));
    const content = await mine?.catch((error) => h("p.problem", { role: "alert" }, explanationOf(error)));
    if (mine === latest) fill(place, content);
  }

  if (subject.word) return sheet(`O que é “${subject.word}”?`, wordChooser(subject.word, show), place);
  sheet(subject.name ? `${KINDS[subject.kind]} ${nameOf(subject)}` : NEW[subject.kind], place);
  show(subject);
}

function wordChooser(word, show) {
  const [place, line] = [h("div"), problemLine()];
  const synonym = { synonyms: [word] };
  const about = ({ table, column }, additions) => ({
    kind: "column",
    table,
    name: column.entry.name,
    additions,
  });
  const picking = (depth, subjectOf) => picker(depth, (picked) => show(picked && subjectOf(picked)));
  const ways = {
    "Uma métrica": () => namedOrNew("metric", word, show),
    "Um filtro": () => namedOrNew("filter", word, show),
    "Uma tabela": () => picking("table", ({ table }) => ({ kind: "table", name: table, additions: synonym })),
    "Uma coluna": () => picking("column", (picked) => about(picked, synonym)),
    "Um código": () => picking("code", (picked) => about(picked, { values: { [picked.code]: [word] } })),
  };
  const choose = (way) => {
    show(null);
    const own = h("div");
    fill(place, own);
    Promise.resolve(ways[way]())
      .then((content) => fill(own, content))
      .catch((error) => fill(line, explanationOf(error)));
  };
  choose("Uma métrica");
  return h("div.form.chooser", {}, switcher("O que a palavra é", Object.keys(ways), choose), place, line);
}

async function namedOrNew(kind, word, show) {
  show({ kind, name: word });
  const { items } = await get(withQuery("glossary/entries", { kind }));
  const choice = select([["", NEW[kind]], ...items.map(({ name }) => [name, `Outro nome de ${name}`])]);
  choice.addEventListener("change", () =>
    show({ kind, name: choice.value || word, additions: choice.value ? { synonyms: [word] } : {} }),
  );
  return items.length > 0 && field("Qual", choice);
}

async function editing(desk, { kind, table = "", name = "", additions, question, note, isHabit }) {
  const { stated, ...context } = await lookUp({ kind, table, name });
  const isLaidOver = ["table", "column", "general"].includes(kind);
  const content = added(stated?.content ?? (isLaidOver ? {} : stated?.in_file), additions);
  const { fields, read } = FORMS[kind](content, { name: stated?.name ?? name, stated, ...context });
  const entry = () => {
    const { name: typed = name, isIncomplete, ...said } = read();
    const unhiding = content.hidden && !said.hidden && { hidden: false };
    return isIncomplete
      ? null
      : { kind, table, name: typed, content: { ...withoutBlanks(said), ...unhiding } };
  };
  const removal = stated?.content && { kind, table, name: stated.name, content: null };

  function save() {
    const edited = entry();
    if (!edited) throw Object.assign(new Error("The entry is incomplete."), { code: "incomplete_entry" });
    const isEmptied = isLaidOver && !Object.values(edited.content).some(Boolean);
    // A removal comes first, so that an entry which keeps its name takes its place.
    return desk.save([removal, isEmptied ? { ...edited, content: null } : edited].filter(Boolean));
  }

  function overrule() {
    desk.edit({ kind, table, name, additions: { format: "plain" }, note: "Vou ler os valores como estão." });
  }

  const preview = livePreview(entry, question);
  const line = problemLine();
  const remarks = [
    note && h("p.note", {}, note),
    isHabit && h("p", {}, button("Não é assim", overrule)),
    isLaidOver && gist(stated?.in_file) && h("small", {}, `O arquivo já diz: ${gist(stated.in_file)}`),
    stated?.author && h("small", {}, signature(stated)),
  ];
  const actions = [
    line,
    preview.glance,
    removal && button("Remover", () => attempt(line, () => desk.save([removal])), { look: "ghost" }),
    h("button.button.primary", {}, "Salvar"),
  ];
  const inputs = h("div.form", { oninput: preview.update }, remarks, fields);
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(line, save);
  };
  const workbench = h("div.workbench", {}, inputs, preview.element);
  return h("form.form", { onsubmit, oninput: () => fill(line) }, workbench, h("div.actions", {}, actions));
}

async function lookUp({ kind, table, name }) {
  const isIt = (entry) => entry.name.toLowerCase() === name.toLowerCase();
  if (kind !== "table" && kind !== "column") {
    const { items } = await get(withQuery("glossary/entries", { kind }));
    return { stated: items.find(isIt), others: items.filter((entry) => !isIt(entry)) };
  }
  const { entry, columns } = await get(withQuery("glossary/columns", { table: table || name }));
  const column = columns.find((each) => each.entry.name === name);
  return { stated: kind === "table" ? entry : column?.entry, column, columns };
}
