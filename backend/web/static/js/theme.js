/** Light or dark: the system's, until the user picks the other. */

import { byId, fill } from "./dom.js";
import { chosenTheme } from "./remembered.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (systemIsDark.matches ? "dark" : "light");

export const currentTheme = () => chosenTheme.get() ?? systemTheme();

export function startTheme() {
  systemIsDark.addEventListener("change", apply);
  byId("theme").addEventListener("click", () => {
    const other = currentTheme() === "dark" ? "light" : "dark";
    chosenTheme.set(other === systemTheme() ? null : other);
    apply();
  });
  apply();
}

function apply() {
  document.documentElement.dataset.theme = currentTheme();
  fill(byId("theme").lastElementChild, currentTheme() === "dark" ? "Usar tema claro" : "Usar tema escuro");
  document.dispatchEvent(new Event("themechange"));
}
