/** Menus that write the usual formulas, conditions and joins, so that SQL is needed only for the others. */

import { button, field, fill, h } from "../../dom.js";
import { folded, select, withOptions } from "./controls.js";
import { option, picker } from "./picker.js";

const CALCULATIONS = {
  Soma: (operand) => `SUM(${operand})`,
  Média: (operand) => `AVG(${operand})`,
  Contagem: (operand) => `COUNT(${operand})`,
  "Contagem sem repetir": (operand) => `COUNT(DISTINCT ${operand})`,
};
const TESTS = {
  "é igual a": (column, value) => `${column} = ${value}`,
  "é diferente de": (column, value) => `(${column} <> ${value} OR ${column} IS NULL)`,
  "é maior que": (column, value) => `${column} > ${value}`,
  "é menor que": (column, value) => `${column} < ${value}`,
  "tem valor": (column) => `${column} IS NOT NULL`,
  "não tem valor": (column) => `${column} IS NULL`,
};
const BRAZILIAN_NUMBER = /^-?(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$/;
const BRAZILIAN_DATE = /^(\d\d)\/(\d\d)\/(\d{4})$/;
const NOTHING = ["", "Nada"];
let lists = 0;

const menuOf = (choices) => select(Object.keys(choices).map((name) => [name, name]));
const isNumber = ({ kind }) => kind === "integer" || kind === "decimal";

function write(box, sql) {
  box.value = sql;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

export function formulaBuilder(box, onTable) {
  const [calculation, factor] = [menuOf(CALCULATIONS), select([NOTHING])];
  let picked;
  const rewrite = () => {
    const operand = [picked?.column.sql, factor.value].filter(Boolean).join(" * ");
    if (picked) write(box, CALCULATIONS[calculation.value](operand));
  };
  const element = picker("column", (choice) => {
    picked = choice;
    const others = choice?.columns.filter((each) => isNumber(each) && each !== choice.column) ?? [];
    withOptions(factor, [
      NOTHING,
      ...others.map((each) => [each.sql, option(each.entry.name, each.label)[1]]),
    ]);
    if (choice) onTable(choice.columns);
    rewrite();
  });
  const menus = [field("Conta", calculation), field("Multiplicada por", factor)];
  return folded("Montar a fórmula", !box.value, element, h("div.side-by-side", { onchange: rewrite }, menus));
}

export function conditionBuilder(box, { open = false } = {}) {
  const [test, list] = [menuOf(TESTS), h("datalist", { id: `values-${++lists}` })];
  const value = h("input", { list: list.id, autocomplete: "off" });
  let column;
  const labels = ["Tabela da condição", "Coluna da condição"];
  const onPick = (picked) => {
    column = picked?.column;
    add.disabled = !column;
    fill(
      list,
      column?.samples.map(({ code }) => h("option", { value: code })),
    );
  };
  const add = button("Acrescentar a condição", () => {
    const before = box.value.trim();
    const guarded = /\bor\b(?![^(]*\))/i.test(before) ? `(${before})` : before;
    const condition = TESTS[test.value](column.sql, literal(value.value.trim(), column));
    write(box, [guarded, condition].filter(Boolean).join("\nAND "));
  });
  add.disabled = true;
  const menus = h("div.side-by-side", {}, field("Teste", test), field("Valor", value), list);
  const element = picker("column", onPick, { labels });
  return folded("Montar uma condição", open, element, menus, h("div.actions", {}, add));
}

function literal(typed, column) {
  const stored = column.samples.find(({ code }) => code === typed);
  if (stored) return stored.sql;
  if (isNumber(column) && BRAZILIAN_NUMBER.test(typed)) return typed.replaceAll(".", "").replace(",", ".");
  if (isNumber(column) && typed && Number.isFinite(Number(typed))) return String(Number(typed));
  const text = ["date", "timestamp"].includes(column.kind)
    ? typed.replace(BRAZILIAN_DATE, "$3-$2-$1")
    : typed;
  return `'${text.replaceAll("'", "''")}'`;
}

export function joinBuilder(box) {
  const sides = [null, null];
  let kept = "";
  const side = (index, labels) => {
    const onPick = (picked) => {
      sides[index] = picked?.column.sql;
      if (sides.every(Boolean)) write(box, kept + sides.join(" = "));
    };
    return picker("column", onPick, { labels });
  };
  const another = button("A chave tem mais uma coluna", () => (kept = box.value && `${box.value} AND `));
  const menus = [side(0, ["Da tabela", "Pela coluna"]), side(1, ["Para a tabela", "Na coluna"])];
  return folded("Montar a ligação", !box.value, menus, h("div.actions", {}, another));
}
