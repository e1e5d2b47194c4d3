/** Ways of telling the user something, or asking. */

import { byId, fill, h, icon, iconButton } from "./dom.js";
import { explain } from "./explanations.js";

const ANNOUNCEMENT_LIFE_MS = 10_000;

/** For screen readers alone. */
export function announce(text) {
  const line = byId("announcer").appendChild(h("p", {}, text));
  setTimeout(() => line.remove(), ANNOUNCEMENT_LIFE_MS);
}

export const callout = (tone, ...content) => h(`div.callout.${tone}`, {}, icon("alert"), ...content);

/** Shows a problem above the question box until it is dismissed or the user goes on. */
export function warn(error) {
  const close = iconButton("close", "Fechar o aviso", dismissWarning);
  fill(byId("notice"), callout("warning", h("p", {}, explain(error)), close));
}

export function dismissWarning() {
  fill(byId("notice"));
}

export const problemLine = () => h("p.problem", { role: "alert" });

/** Runs `work` unless it is already running, and explains its failure in `line`. */
export async function attempt(line, work) {
  if (line.dataset.working) return;
  fill(line).dataset.working = "true";
  try {
    await work();
  } catch (error) {
    fill(line, explanationOf(error));
  } finally {
    delete line.dataset.working;
  }
}

/** For bad input the server's message is added: it names the line or the column at fault. */
export function explanationOf(error) {
  return [explain(error), error.status === 400 && h("small", { lang: "en" }, error.message)];
}

/** A form that runs `work` when submitted, and keeps what was typed when that fails. */
export function form(selector, work, fields, actions) {
  const line = problemLine();
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(line, work);
  };
  return h(`form.form${selector}`, { onsubmit }, fields, line, h("div.actions", {}, actions));
}

export function confirmed({ title, detail, verb }) {
  const dialog = byId("confirm");
  fill(byId("confirm-title"), title);
  fill(byId("confirm-detail"), detail);
  fill(byId("confirm-yes"), verb);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
