/** The form that turns feedback into a verified query. Only a query whose result is on show can be approved. */

import { post } from "../api.js";
import { table } from "../chat/result.js";
import { button, field, fill, h } from "../dom.js";
import { count, counted } from "../formats.js";
import { announce, attempt, callout, form, problemLine } from "../notices.js";

export function approval(item, onApproved) {
  const asked = item.verified_question ?? item.standalone_question ?? item.question;
  const question = h("input", { required: true, value: asked });
  const written = item.verified_sql ?? item.correct_sql ?? item.reusable_sql;
  const sql = h("textarea.code", { rows: 6, required: true, spellcheck: "false" }, written);
  let outcome = h("div.preview");

  function clear() {
    outcome.replaceWith((outcome = h("div.preview")));
  }

  async function preview() {
    clear();
    const place = outcome; // An edit meanwhile takes it off the page.
    // Untouched SQL is left to the server, which will not approve what a user has called wrong.
    const body = { question: question.value, sql: sql.value === sql.defaultValue ? null : sql.value };
    const proven = await post(`feedback/${item.id}/preview`, body);
    const line = problemLine();
    const control = button("Aprovar", () => attempt(line, () => approve(proven)), { look: "primary" });
    fill(place, resultOf(proven), line, h("div.actions", {}, control)).scrollIntoView({ block: "nearest" });
    if (place.isConnected) announce(proven.interpretation);
  }

  async function approve({ question, sql }) {
    onApproved(await post(`feedback/${item.id}/approve`, { question, sql }));
  }

  const fields = [field("Pergunta", question), field("SQL que a responde", sql)];
  const editor = form("", preview, fields, h("button.button", {}, "Ver o resultado"));
  editor.addEventListener("input", clear);
  return [editor, outcome];
}

function resultOf(proven) {
  const { interpretation, data, truncated } = proven;
  const method = h("dl.reasoning", {}, h("dt", {}, "O que calcula"), h("dd", {}, interpretation));
  if (!data.length) return [method, callout("warning", h("p", {}, "Esta consulta não traz nenhuma linha."))];
  const extent = truncated
    ? `Primeiras ${count(data.length)} linhas`
    : counted(data.length, "linha", "linhas");
  return [method, h("div.result.card", {}, table({ legend: {}, ...proven }), h("footer", {}, extent))];
}
