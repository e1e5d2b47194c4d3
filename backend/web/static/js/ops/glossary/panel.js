/** The glossary tab: what Prosa has been taught, and beside it what is worth teaching next. */

import { post } from "../../api.js";
import { button, fill, h, icon } from "../../dom.js";
import { attempt, explanationOf, problemLine } from "../../notices.js";
import { exportLink, intro } from "../parts.js";
import { switcher } from "./controls.js";
import { draftsCard, forgetDrafts } from "./drafts.js";
import { openEditor } from "./editor.js";
import { historyList, outcomeOf } from "./history.js";
import { leadCards } from "./leads.js";
import { entryList } from "./lists.js";
import { tableList } from "./tables.js";

const SECTIONS = {
  Tabelas: tableList,
  Métricas: (desk) => entryList(desk, ["metric"]),
  Filtros: (desk) => entryList(desk, ["filter"]),
  Ligações: (desk) => entryList(desk, ["join"]),
  Geral: (desk) => entryList(desk, ["general", "example"]),
  Histórico: historyList,
};

export function glossaryPanel() {
  const outcome = h("div.aftermath", { tabindex: "-1" });
  const place = h("div");
  const sections = new Map();
  const desk = {
    edit: (subject) => openEditor(desk, subject),
    save: (entries) => desk.change("glossary/changes", { entries }, entries),
    undo: (id) => desk.change(`glossary/changes/${id}/undo`),
    async change(path, body, saved) {
      const changed = await post(path, body);
      document.querySelector("dialog.editor[open]")?.close();
      fill(outcome, outcomeOf(changed, desk)).focus({ preventScroll: true });
      forgetDrafts(saved);
      for (const part of [...sections.values(), leads, drafts]) part.refresh();
    },
  };
  const [leads, drafts] = [leadCards(desk), draftsCard(desk)].map(loaded);

  function show(name) {
    if (!sections.has(name)) sections.set(name, loaded(SECTIONS[name](desk)));
    fill(place, sections.get(name).element);
  }

  show("Tabelas");
  const aside = h("aside.leads", { "aria-label": "O que ensinar" }, leads.element, drafts.element);
  const menu = switcher("Partes do glossário", Object.keys(SECTIONS), show);
  menu.append(button("Sugestões ↓", () => aside.scrollIntoView(), { look: "to-leads" }));
  const line = problemLine();
  const explanation =
    "Ensine os nomes, os códigos e as contas da sua empresa. O que você salva vale para todos.";
  return [
    intro(
      "Glossário",
      explanation,
      h("div.actions", {}, importer(desk, line), exportLink("glossary/export")),
    ),
    line,
    h("div.glossary", {}, h("div.taught", {}, menu, place), aside),
    outcome,
  ];
}

/** Each part loads by itself, so that the history can undo what keeps the others from loading. */
function loaded({ content, load }) {
  const line = problemLine();
  const element = h("div.part", { "aria-busy": "true" }, line, content);
  const refresh = () =>
    load()
      .then(() => fill(line))
      .catch((error) => fill(line, explanationOf(error)))
      .finally(() => (element.ariaBusy = null));
  refresh();
  return { element, refresh };
}

function importer(desk, line) {
  const send = () => {
    const body = new FormData();
    body.set("file", picker.files[0]);
    picker.value = "";
    return desk.change("glossary/import", body);
  };
  const picker = h("input.unseen", { type: "file", onchange: () => attempt(line, send) });
  return h("label.button", {}, picker, icon("upload"), "Importar");
}
