/** Entries, in Portuguese. */

import { moment } from "../../formats.js";

export const KINDS = {
  table: "Tabela",
  column: "Coluna",
  metric: "Métrica",
  filter: "Filtro",
  join: "Ligação",
  example: "Exemplo",
  general: "Regras gerais",
};
export const COLUMN_FORMATS = {
  yyyymmdd: "Data como AAAAMMDD",
  "dd/mm/yyyy": "Data como DD/MM/AAAA",
  epoch: "Segundos desde 1970",
  epoch_ms: "Milissegundos desde 1970",
  utc: "Data e hora em UTC",
  text_number: "Número escrito como texto",
  cents: "Dinheiro em centavos",
  list: "Vários valores na mesma célula",
  balance: "Saldo, que não se soma no tempo",
  plain: "Como está, sem conversão",
};
export const MONTHS = Array.from({ length: 12 }, (_, month) =>
  new Date(2000, month).toLocaleString("pt-BR", { month: "long" }),
);

export const nameOf = ({ kind, table, name }) => (table ? `${table}.${name}` : name || KINDS[kind]);

export const signature = ({ author, changed_at: changedAt }) =>
  author ? `Por ${author} em ${moment(changedAt)}` : "Do arquivo do glossário";

/** What an entry says, on one line. */
export function gist(content) {
  const { synonyms = [], values = {}, sql, where, date, format, unit, currency, hidden } = content ?? {};
  const { description, instructions, fiscal_year_start: firstMonth } = content ?? {};
  const parts = [
    hidden && "oculta",
    synonyms.join(", "),
    ...Object.entries(values).map(([code, names]) => `${code} = ${[names].flat().join(", ")}`),
    sql,
    where && `só onde ${where}`,
    date && `data: ${date}`,
    COLUMN_FORMATS[format]?.toLowerCase(),
    unit,
    currency,
    description,
    firstMonth && `o ano fiscal começa em ${MONTHS[firstMonth - 1]}`,
    instructions,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** A table or column says what the file does and what was taught; any other entry, one or the other. */
export function inForce({ kind, content, in_file: inFile }) {
  return ["table", "column", "general"].includes(kind) ? added(inFile, content) : (content ?? inFile);
}

/** Names add up; any other key is replaced. */
export function added(content, additions) {
  const union = (one = [], other = []) => [...new Set([...one, ...other])];
  const values = new Map(Object.entries(content?.values ?? {}));
  for (const [code, names] of Object.entries(additions?.values ?? {})) {
    values.set(code, union(values.get(code), [names].flat()));
  }
  const synonyms = union(content?.synonyms, additions?.synonyms);
  return withoutBlanks({ ...content, ...additions, synonyms, values: Object.fromEntries(values) });
}

export function withoutBlanks(content) {
  const isSaid = (value) => (value instanceof Object ? Object.keys(value).length > 0 : Boolean(value));
  return Object.fromEntries(Object.entries(content).filter(([, value]) => isSaid(value)));
}
