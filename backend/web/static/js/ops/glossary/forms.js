/** The fields of each kind of entry. `read` gives its keys, and its name where that can be typed. */

import { field, h } from "../../dom.js";
import { conditionBuilder, formulaBuilder, joinBuilder } from "./builders.js";
import { folded, hinted, listBox, select, sqlBox, withOptions } from "./controls.js";
import { COLUMN_FORMATS, MONTHS, withoutBlanks } from "./wording.js";

const AUTOMATIC = ["", "Automático"];
const METRIC_FORMATS = { money: "Dinheiro", percent: "Percentual", number: "Número" };
const LONGEST_CODE = 4;

export const FORMS = { table, column, metric, filter, join, example, general };

const textBox = (value, placeholder) => h("input", { value, placeholder, autocomplete: "off" });
const isDate = ({ kind }) => kind === "date" || kind === "timestamp";
const namesField = ({ box }) => hinted("Outros nomes", box, "Como as pessoas dizem, separados por vírgula.");
const valuesOf = (controls) =>
  Object.fromEntries(Object.entries(controls).map(([key, control]) => [key, control.value.trim()]));

/** What the file hides, only the file can show again. */
function hiding({ hidden }, stated) {
  const isFixed = Boolean(stated?.in_file?.hidden);
  const box = h("input", { type: "checkbox", checked: Boolean(hidden) || isFixed, disabled: isFixed });
  return { field: h("label.check", {}, box, "Ocultar de todas as respostas"), read: () => box.checked };
}

function nameBox(name, others) {
  const warning = h("small.problem", { role: "status" });
  const box = textBox(name);
  box.addEventListener("input", () => {
    const isTaken = others.some((other) => other.name.toLowerCase() === box.value.trim().toLowerCase());
    warning.textContent = isTaken ? "Este nome já existe. Salvar substitui a definição dele." : "";
  });
  return { box, field: h("div", {}, field("Nome", box), warning) };
}

function table(content, { columns, stated }) {
  const [names, hidden] = [listBox(content.synonyms), hiding(content, stated)];
  const dates = columns.filter(isDate).map(({ entry }) => [entry.name, entry.name]);
  const date = select([AUTOMATIC, ...dates], content.date);
  const [where, description] = [sqlBox(content.where, "Todas as linhas"), textBox(content.description)];
  return {
    fields: [
      namesField(names),
      hinted("Data principal", date, "A que vale quando a pergunta não diz qual."),
      field("Linhas que contam", where),
      conditionBuilder(where),
      field("Descrição", description),
      hidden.field,
    ],
    read: () => ({
      synonyms: names.read(),
      ...valuesOf({ date, where, description }),
      hidden: hidden.read(),
    }),
  };
}

function column(content, { column: { samples = [], is_coded: isCoded } = {}, stated }) {
  const [names, hidden] = [listBox(content.synonyms), hiding(content, stated)];
  const meanings = new Map(Object.entries(content.values ?? {}));
  const codes = [...new Set([...meanings.keys(), ...(isCoded ? samples.map(({ code }) => code) : [])])];
  const boxes = codes.map((code) => [code, listBox(meanings.get(code))]);
  const format = select([AUTOMATIC, ...Object.entries(COLUMN_FORMATS)], content.format);
  const [unit, currency] = [textBox(content.unit, "kg"), textBox(content.currency, "USD")];
  const description = textBox(content.description);
  const codeFields = boxes.map(([code, { box }]) => field(code, box));
  const areCodes = meanings.size > 0 || codes.every((code) => code.length <= LONGEST_CODE);
  return {
    fields: [
      namesField(names),
      codes.length > 0 && folded("O que cada código quer dizer", areCodes, h("div.codes", {}, codeFields)),
      field("Como está guardada", format),
      h("div.side-by-side", {}, field("Unidade", unit), field("Moeda", currency)),
      field("Descrição", description),
      hidden.field,
    ],
    read: () => ({
      synonyms: names.read(),
      values: withoutBlanks(Object.fromEntries(boxes.map(([code, { read }]) => [code, read()]))),
      ...valuesOf({ format, unit, currency, description }),
      hidden: hidden.read(),
    }),
  };
}

function metric(content, { name: given, others }) {
  const [name, names] = [nameBox(given, others), listBox(content.synonyms)];
  const [sql, where] = [sqlBox(content.sql, "SUM(tabela.coluna)"), sqlBox(content.where, "Todas as linhas")];
  const date = select([AUTOMATIC], content.date);
  const format = select([AUTOMATIC, ...Object.entries(METRIC_FORMATS)], content.format);
  const description = textBox(content.description);
  const offerDates = (columns) =>
    withOptions(date, [AUTOMATIC, ...columns.filter(isDate).map((each) => [each.sql, each.sql])], date.value);
  return {
    fields: [
      name.field,
      formulaBuilder(sql, offerDates),
      field("Fórmula", sql),
      field("Linhas que contam", where),
      conditionBuilder(where),
      namesField(names),
      h("div.side-by-side", {}, field("Data", date), field("Formato", format)),
      field("Descrição", description),
    ],
    read: () => named(valuesOf({ name: name.box, sql, where, date, format, description }), names),
  };
}

function filter(content, { name: given, others }) {
  const [name, names] = [nameBox(given, others), listBox(content.synonyms)];
  const [sql, description] = [sqlBox(content.sql, "tabela.coluna = 'valor'"), textBox(content.description)];
  return {
    fields: [
      name.field,
      conditionBuilder(sql, { open: !content.sql }),
      field("Condição", sql),
      namesField(names),
      field("Descrição", description),
    ],
    read: () => named(valuesOf({ name: name.box, sql, description }), names),
  };
}

const named = (said, names) => ({ ...said, synonyms: names?.read(), isIncomplete: !(said.name && said.sql) });

function join(_content, { name }) {
  const sql = sqlBox(name, "pedidos.cliente = clientes.codigo");
  return {
    fields: [joinBuilder(sql), field("Condição", sql)],
    read: () => ({ name: sql.value.trim(), isIncomplete: !sql.value.trim() }),
  };
}

function example(content, { name: question }) {
  const [name, sql] = [textBox(question), sqlBox(content.sql)];
  return {
    fields: [hinted("Pergunta", name, "Um exemplo orienta só o modelo."), field("SQL que a responde", sql)],
    read: () => named(valuesOf({ name, sql })),
  };
}

function general(content) {
  const months = MONTHS.map((month, index) => [String(index + 1), month]);
  const start = select([AUTOMATIC, ...months], String(content.fiscal_year_start ?? ""));
  const instructions = h("textarea", { rows: 6 }, content.instructions);
  return {
    fields: [field("O ano fiscal começa em", start), field("Instruções para o modelo", instructions)],
    read: () => valuesOf({ fiscal_year_start: start, instructions }),
  };
}
