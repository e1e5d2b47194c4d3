/** The rows of a reply, as a chart, a table and files to download. */

import { messagePath, request } from "../api.js";
import { fill, h, icon } from "../dom.js";
import { count, counted, formatterFor, heading, isNumber } from "../formats.js";
import { attempt, problemLine } from "../notices.js";
import { chart } from "./chart.js";

const LONGEST_UNWRAPPED = 48;
const REVOKE_AFTER_MS = 60_000;

export function result(reply) {
  const line = problemLine();
  const isChart = reply.type === "chart";
  const downloads = [
    download("CSV", messagePath(reply, "export", { format: "csv" }), line),
    download("Excel", messagePath(reply, "export", { format: "xlsx" }), line),
    isChart && download("Gráfico", messagePath(reply, "chart", { format: "png" }), line),
  ];
  const foot = h("footer", {}, h("span", {}, extent(reply)), h("span.downloads", {}, downloads));
  return h("div.result.card", {}, isChart && chart(reply), table(reply), foot, line);
}

function extent({ data, truncated }) {
  if (!truncated) return counted(data.length, "linha", "linhas");
  return h("strong", {}, `Há mais linhas do que estas ${count(data.length)}. Baixe para ver mais.`);
}

export function table(reply) {
  const columns = reply.columns.map((name) => columnOf(reply, name));
  const head = columns.map(({ name, look }) =>
    h(`th.${look}`, { scope: "col" }, heading(name, reply.interpretation ?? "")),
  );
  const rows = reply.data.map((row) => columns.map((column) => cell(column, row[column.name])));
  const isFigure = rows.length === 1 && columns.length === 1 && columns[0].look === "number";
  const grid = h(
    isFigure ? "table.figure" : "table",
    {},
    h("thead", {}, h("tr", {}, head)),
    h(
      "tbody",
      {},
      rows.map((cells) => h("tr", {}, cells)),
    ),
  );
  // Focusable, so that it scrolls by keyboard.
  return h("div.rows", { role: "group", tabindex: "0", "aria-label": "Tabela do resultado" }, grid);
}

function cell({ look, codes, write }, value) {
  return h(`td.${look}`, { title: codes.has(value) && `No banco de dados: ${value}` }, write(value));
}

function columnOf(reply, name) {
  const { data, columns, legend } = reply;
  const codes = new Map(legend[name]?.meanings);
  const values = data.map((row) => row[name]);
  const isLabel = name === columns[0] && columns.length > 1;
  const isLong = values.some((value) => value?.length > LONGEST_UNWRAPPED);
  const look = !isLabel && !codes.size && values.some(isNumber) ? "number" : isLong ? "prose" : "text";
  return { name, look, codes, write: formatterFor(reply, name) };
}

/** Fetched rather than followed, so that a refusal is explained instead of saved as a file. */
function download(label, path, line) {
  const onclick = (event) => {
    event.preventDefault();
    attempt(line, async () => {
      const response = await request(path);
      await save(response);
      fill(line, shortfallOf(response));
    });
  };
  return h(
    "a.button.ghost",
    { href: path, download: true, "aria-label": `Baixar ${label}`, onclick },
    icon("download"),
    label,
  );
}

function shortfallOf({ headers }) {
  if (headers.get("X-Export-Truncated") !== "true") return null;
  const rows = count(Number(headers.get("X-Export-Rows")));
  return `O arquivo traz só as primeiras ${rows} linhas. Para ver as outras, pergunte com um filtro.`;
}

async function save(response) {
  const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition"))?.[1] ?? "prosa";
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}
