/** The approved queries, and their withdrawal. */

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { moment } from "../formats.js";
import { problemLine } from "../notices.js";
import { exportLink, intro, nothingYet, removalButton } from "./parts.js";

export async function verifiedPanel() {
  const list = h("ul.entries");

  async function refresh() {
    const { items } = await get("verified-queries");
    const empty = !items.length && nothingYet("Nenhuma ainda. Aprove uma avaliação para criar a primeira.");
    fill(
      list,
      items.map((query) => entry(query, refresh)),
      empty,
    );
  }

  await refresh();
  const explanation = "Perguntas com um SQL aprovado. Elas valem também para outro cliente ou período.";
  return [intro("Consultas verificadas", explanation, exportLink("verified-queries/export")), list];
}

function entry({ id, question, sql, approved_by: approver, created_at: approvedAt }, refresh) {
  const line = problemLine();
  const consequence = "A pergunta volta a ser respondida sem esta consulta.";
  const withdraw = removalButton({
    path: `verified-queries/${id}`,
    verb: "Retirar",
    name: question,
    consequence,
    line,
    refresh,
  });
  const title = h(
    "div",
    {},
    h("h3", {}, question),
    h("p.meta", {}, `Aprovada por ${approver} em ${moment(approvedAt)}`),
  );
  return h("li.card", {}, h("div.spread", {}, title, withdraw), h("div.sql", {}, h("pre", {}, sql)), line);
}
