/** Small controls that the glossary's parts share. */

import { field, fill, h } from "../../dom.js";

/** A row of buttons of which one is pressed, at first the first. */
export function switcher(label, names, onChoice) {
  const buttons = names.map((name, index) => {
    const onclick = ({ currentTarget }) => {
      for (const each of buttons) each.ariaPressed = String(each === currentTarget);
      onChoice(name);
    };
    return h("button", { type: "button", "aria-pressed": String(index === 0), onclick }, name);
  });
  return h("div.switcher", { role: "group", "aria-label": label }, buttons);
}

/** `options` are pairs of a value and its words. */
export function select(options, value = "") {
  return withOptions(h("select"), options, value);
}

export function withOptions(control, options, value = "") {
  const isListed = options.some(([each]) => each === value);
  const all = isListed || !value ? options : [...options, [value, value]];
  return fill(
    control,
    all.map(([each, words]) => h("option", { value: each, selected: each === value }, words)),
  );
}

/** A list as one line of text. Untouched, it stays as it was, commas and all. */
export function listBox(items = [], attributes = {}) {
  const box = h("input", { value: items.join(", "), autocomplete: "off", ...attributes });
  const typed = () => box.value.split(/[,;]/).map((item) => item.trim());
  return { box, read: () => (box.value === box.defaultValue ? items : typed().filter(Boolean)) };
}

export const sqlBox = (sql, placeholder) =>
  h("textarea.code", { rows: 2, spellcheck: "false", autocapitalize: "off", placeholder }, sql);

export const hinted = (label, control, hint) =>
  h("div", {}, field(label, control), hint && h("small", {}, hint));

export const folded = (label, open, ...content) =>
  h("details", { open }, h("summary.fold", {}, label), h("div.form", {}, content));

/** A whole row that opens something. */
export const row = (onclick, title, detail, ...marks) =>
  h(
    "li",
    {},
    h(
      "button.row",
      { type: "button", onclick },
      h("span.row-words", {}, h("strong", {}, title), " ", detail && h("small", {}, detail)),
      marks,
    ),
  );

export const badge = (text, tone = "plain") => h(`span.badge.${tone}`, {}, text);

/** The first few, and a button for some more. */
export function some(items, size, build) {
  const list = h("ul.row-list");
  const onclick = () => {
    list.append(...items.slice(list.children.length, list.children.length + size).map(build));
    more.hidden = list.children.length >= items.length;
  };
  const more = h("button.button.ghost", { type: "button", onclick }, "Mostrar mais");
  onclick();
  return [list, more];
}

/** Runs `work` once typing pauses. */
export function afterAPause(work, pauseMs = 300) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, pauseMs);
  };
}
