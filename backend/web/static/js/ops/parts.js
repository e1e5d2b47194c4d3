/** What the ops panels have in common. */

import { remove } from "../api.js";
import { byId, h, icon, iconButton } from "../dom.js";
import { announce, attempt, confirmed } from "../notices.js";

export function intro(title, explanation, ...actions) {
  return h("header.intro", {}, h("div", {}, h("h2", {}, title), h("p.quiet", {}, explanation)), actions);
}

export const nothingYet = (text) => h("li.nothing", {}, text);
export const exportLink = (href) => h("a.button", { href, download: true }, icon("download"), "Exportar");

/** Asks first, deletes `path`, then calls `refresh`. A failure is explained in `line`. */
export function removalButton({ path, verb, name, consequence, line, refresh }) {
  return iconButton("trash", `${verb}: ${name}`, async () => {
    if (!(await confirmed({ title: `${verb} “${name}”?`, detail: consequence, verb }))) return;
    await attempt(line, async () => {
      await remove(path);
      await refresh();
      byId("title").focus();
      announce("Feito.");
    });
  });
}
