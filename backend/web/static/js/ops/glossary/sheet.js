/** A dialog over the page, which fills a phone's screen. There is one at a time. */

import { h, iconButton } from "../../dom.js";

export function sheet(title, ...content) {
  document.querySelector("dialog.editor[open]")?.close();
  const leave = () => dialog.close();
  const header = h("header.spread", {}, h("h2", {}, title), iconButton("close", "Fechar", leave));
  const dialog = h("dialog.editor", { "aria-label": title, onclose: () => dialog.remove() }, header, content);
  addEventListener("hashchange", leave, { once: true });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
