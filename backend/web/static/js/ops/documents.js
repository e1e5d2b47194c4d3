/** The company's documents: uploading, writing, reading, sharing and deleting them. */

import { get, post, request } from "../api.js";
import { byId, field, fill, h, icon } from "../dom.js";
import { counted, moment } from "../formats.js";
import { announce, attempt, explanationOf, form, problemLine } from "../notices.js";
import { intro, nothingYet, removalButton } from "./parts.js";

const EXTENSIONS = ".pdf,.docx,.txt,.md,.html,.htm,.csv,.tsv";
const AUDIENCES = {
  internal: "Só quem vê todos os dados",
  everyone: "Todas as pessoas, até as que só veem os próprios dados",
  some: "Quem vê todos os dados e mais algumas pessoas",
};
const NAME_TAKEN =
  "já existe um documento de um arquivo com este nome, e não tenho certeza de que esta é uma nova versão. " +
  "Escolha quem pode ler como está nele, apague-o antes, ou mude o nome do arquivo.";

export async function documentsPanel() {
  const list = h("ul.entries");

  async function refresh() {
    const { items } = await get("knowledge");
    const entries = items.reverse().map((item) => entry(item, refresh));
    fill(list, entries, !items.length && nothingYet("Nenhum documento ainda."));
  }

  await refresh();
  const explanation =
    "Políticas, manuais e perguntas frequentes. Um arquivo enviado de novo substitui a versão anterior.";
  const audience = audiencePicker("Quem pode ler os próximos envios", []);
  return [
    intro("Documentos da empresa", explanation),
    h("div.form", {}, audience.fields),
    uploader(audience, refresh),
    writer(audience, refresh),
    list,
  ];
}

const kindOf = (audience) => (audience[0] === "everyone" ? "everyone" : audience.length ? "some" : "internal");

function audiencePicker(label, audience) {
  const kind = kindOf(audience);
  const options = Object.entries(AUDIENCES).map(([value, name]) =>
    h("option", { value, selected: value === kind }, name),
  );
  const readers = h("textarea", { rows: 2, placeholder: "key:NOME ou jwt:USUÁRIO" });
  readers.value = kind === "some" ? audience.join("\n") : "";
  const readersField = field("Pessoas, uma por linha", readers);
  const showReaders = () => (readersField.hidden = choice.value !== "some");
  const choice = h("select", { onchange: showReaders }, options);
  showReaders();
  return {
    fields: [field(label, choice), readersField],
    chosen: () => (choice.value === "some" ? readers.value.split("\n") : [choice.value]),
  };
}

function uploader(audience, refresh) {
  const reports = h("div.reports", { role: "status" });
  const uploadAll = async (files) => {
    fill(reports);
    for (const file of files) await upload(file, audience.chosen(), reports.appendChild(h("p")), refresh);
    picker.value = "";
  };
  const picker = h("input.unseen", {
    type: "file",
    multiple: true,
    accept: EXTENSIONS,
    onchange: () => uploadAll([...picker.files]),
  });
  const ondrop = (event) => {
    event.preventDefault();
    uploadAll([...event.dataTransfer.files]);
  };
  const words = [
    h("strong", {}, "Enviar arquivos"),
    h("span.quiet", {}, "Escolha ou arraste PDF, DOCX, TXT, MD, HTML ou CSV, de até 25 MB."),
  ];
  return [
    h(
      "label.dropzone",
      { ondrop, ondragover: (event) => event.preventDefault() },
      picker,
      icon("upload"),
      words,
    ),
    reports,
  ];
}

async function upload(file, audience, report, refresh) {
  const body = new FormData();
  body.set("file", file);
  for (const reader of audience) body.append("audience", reader);
  fill(report, `${file.name}: enviando…`);
  try {
    const { replaced, warnings } = await post("knowledge", body);
    const done = replaced ? "substituiu a versão anterior" : "adicionado";
    const outcome = warnings.length ? `${done}, mas uma parte ficou de fora.` : `${done}.`;
    fill(
      report,
      `${file.name}: ${outcome}`,
      warnings.map((warning) => h("small", { lang: "en" }, warning)),
    );
    await refresh();
  } catch (error) {
    const cause = error.code === "name_taken" ? NAME_TAKEN : explanationOf(error);
    fill(report, `${file.name}: `, cause).classList.add("problem");
  }
}

function writer(audience, refresh) {
  const title = h("input", { required: true });
  const text = h("textarea", { rows: 5, required: true });
  const add = async () => {
    await post("knowledge", { title: title.value, text: text.value, audience: audience.chosen() });
    title.form.reset();
    announce("Documento adicionado.");
    await refresh();
  };
  const writing = form(
    ".card",
    add,
    [field("Título", title), field("Texto", text)],
    h("button.button.primary", {}, "Adicionar"),
  );
  return h("details", {}, h("summary.fold", {}, "Ou escreva um texto"), writing);
}

function sharing(path, audience, refresh) {
  const picker = audiencePicker("Quem pode ler", audience);
  const save = async () => {
    const body = JSON.stringify({ audience: picker.chosen() });
    await request(path, { method: "PUT", headers: { "Content-Type": "application/json" }, body });
    await refresh();
    byId("title").focus();
    announce("Feito.");
  };
  const current = kindOf(audience) === "some" ? audience.join(", ") : AUDIENCES[kindOf(audience)];
  const editing = form("", save, picker.fields, h("button.button.primary", {}, "Salvar"));
  return h("details", {}, h("summary.fold", {}, `Leitores: ${current}`), editing);
}

function entry({ id, title, audience, passages, updated_at: updatedAt }, refresh) {
  const line = problemLine();
  const path = `knowledge/${id}`;
  const consequence = "O Prosa deixa de responder com base neste documento. Não dá para desfazer.";
  const erase = removalButton({ path, verb: "Apagar", name: title, consequence, line, refresh });
  const text = h("div.excerpt", { role: "group", tabindex: "0", "aria-label": title });
  const ontoggle = () =>
    text.hasChildNodes() || attempt(line, async () => fill(text, (await get(path)).text));
  const facts = h("p.meta", {}, `${counted(passages, "trecho", "trechos")} · ${moment(updatedAt)}`);
  const reading = h("details", { ontoggle }, h("summary.fold", {}, "Ler o texto"), text);
  const heading = h("div.spread", {}, h("div", {}, h("h3", {}, title), facts), erase);
  return h("li.card", {}, heading, sharing(path, audience, refresh), reading, line);
}
