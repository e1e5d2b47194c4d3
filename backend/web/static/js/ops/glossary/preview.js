/** An entry's figures, and the answer to a question, as they would be if it were saved. */

import { post } from "../../api.js";
import { button, field, fill, h } from "../../dom.js";
import { callout, explanationOf } from "../../notices.js";
import { afterAPause } from "./controls.js";

const PAUSE_MS = 500;

/** `entry` gives null while the form is incomplete. One preview runs at a time, and then the latest. */
export function livePreview(entry, question) {
  const results = h("div.figures", { role: "status" });
  const soon = afterAPause(run, PAUSE_MS);
  const update = () => {
    results.ariaBusy = "true";
    soon();
  };
  const onkeydown = (event) => event.key === "Enter" && event.preventDefault(); // It would save the entry.
  const box = h("input", {
    value: question,
    maxlength: 4000,
    autocomplete: "off",
    oninput: update,
    onkeydown,
  });
  const asked = () => JSON.stringify({ entry: entry(), question: box.value });
  const element = h("section.trial", { "aria-label": "Prévia" });
  // On a narrow screen the preview is below the fold, so its figure stays beside the button that saves.
  const glance = button("Ver a prévia", () => element.scrollIntoView(), { look: "soft.glance" });
  let isRunning = false;

  async function run() {
    if (isRunning) return;
    isRunning = true;
    const request = asked();
    const shown = await outcomeOf(JSON.parse(request));
    isRunning = false;
    if (request !== asked()) return results.isConnected && run();
    fill(results, shown).ariaBusy = null;
    const headline = results.querySelector(".figure td")?.textContent;
    fill(glance, results.querySelector(".callout") ? "Ver o aviso" : (headline ?? "Ver a prévia"));
  }

  fill(results, h("small", {}, "Calculando…")).ariaBusy = "true";
  run();
  fill(element, h("h3", {}, "Prévia"), results, field("Testar com uma pergunta", box));
  return { element, glance, update };
}

async function outcomeOf(request) {
  if (!request.entry) return h("small", {}, "Preencha os campos para ver o número.");
  try {
    const { figures, warnings, answer } = await post("glossary/preview", request);
    const shown = [
      ...warnings.map((warning) => callout("warning", h("p", {}, warning))),
      ...figures.map(figure),
    ];
    if (answer)
      shown.push(h(`blockquote.${answer.status}`, {}, h("small", {}, "Eu responderia"), answer.content));
    return shown.length ? shown : h("small", {}, "Esta entrada não tem um número para mostrar.");
  } catch (error) {
    return callout("failure", h("p", {}, explanationOf(error)));
  }
}

function figure({ interpretation, headings, rows, values }) {
  const look = (index) => (index > 0 && typeof values[0][index] === "number" ? "number" : "text");
  const line = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell, index) => h(`${tag}.${look(index)}`, {}, cell)),
    );
  const lines = rows.map((cells) => line("td", cells));
  const grid =
    rows.length > 0 &&
    h(
      rows.length === 1 && headings.length === 1 ? "table.figure" : "table",
      {},
      h("thead", {}, line("th", headings)),
      h("tbody", {}, lines),
    );
  const table = grid && h("div.rows", { role: "group", tabindex: "0", "aria-label": interpretation }, grid);
  return h("div.result.card", {}, table, h("footer", {}, interpretation));
}
