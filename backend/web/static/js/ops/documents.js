/** The company's documents: uploading, writing, reading and deleting them. */

import { get, post } from "../api.js";
import { field, fill, h, icon } from "../dom.js";
import { counted, moment } from "../formats.js";
import { announce, attempt, explanationOf, form, problemLine } from "../notices.js";
import { intro, nothingYet, removalButton } from "./parts.js";

const EXTENSIONS = ".pdf,.docx,.txt,.md,.html,.htm,.csv,.tsv";

export async function documentsPanel() {
  const list = h("ul.entries");

  async function refresh() {
    const { items } = await get("knowledge");
    const entries = items.reverse().map((item) => entry(item, refresh));
    fill(list, entries, !items.length && nothingYet("Nenhum documento ainda."));
  }

  await refresh();
  const explanation =
    "Políticas, manuais e perguntas frequentes. Todas as pessoas podem perguntar sobre eles.";
  return [intro("Documentos da empresa", explanation), uploader(refresh), writer(refresh), list];
}

function uploader(refresh) {
  const reports = h("div.reports", { role: "status" });
  const uploadAll = async (files) => {
    fill(reports);
    for (const file of files) await upload(file, reports.appendChild(h("p")), refresh);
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

async function upload(file, report, refresh) {
  const body = new FormData();
  body.set("file", file);
  fill(report, `${file.name}: enviando…`);
  try {
    const { warnings } = await post("knowledge", body);
    const outcome = warnings.length ? "adicionado, mas uma parte ficou de fora." : "adicionado.";
    fill(
      report,
      `${file.name}: ${outcome}`,
      warnings.map((warning) => h("small", { lang: "en" }, warning)),
    );
    await refresh();
  } catch (error) {
    fill(report, `${file.name}: `, explanationOf(error)).classList.add("problem");
  }
}

function writer(refresh) {
  const title = h("input", { required: true });
  const text = h("textarea", { rows: 5, required: true });
  const add = async () => {
    await post("knowledge", { title: title.value, text: text.value });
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

function entry({ id, title, passages, updated_at: updatedAt }, refresh) {
  const line = problemLine();
  const path = `knowledge/${id}`;
  const consequence = "O Prosa deixa de responder com base neste documento. Não dá para desfazer.";
  const erase = removalButton({ path, verb: "Apagar", name: title, consequence, line, refresh });
  const text = h("div.excerpt", { role: "group", tabindex: "0", "aria-label": title });
  const ontoggle = () =>
    text.hasChildNodes() || attempt(line, async () => fill(text, (await get(path)).text));
  const facts = h("p.meta", {}, `${counted(passages, "trecho", "trechos")} · ${moment(updatedAt)}`);
  const reading = h("details", { ontoggle }, h("summary.fold", {}, "Ler o texto"), text);
  return h("li.card", {}, h("div.spread", {}, h("div", {}, h("h3", {}, title), facts), erase), reading, line);
}
