/** The frame around both views: the title, and the sidebar that is a drawer on phones. */

import { byId, fill } from "./dom.js";

export const isNarrow = matchMedia("(max-width: 860px)");

export function setTitle(title) {
  fill(byId("title"), title);
  document.title = `${title} · Prosa`;
}

export function startShell() {
  byId("open-menu").addEventListener("click", () => setDrawer(true));
  byId("close-menu").addEventListener("click", closeDrawer);
  byId("scrim").addEventListener("click", closeDrawer);
  byId("skip").addEventListener("click", () => byId(byId("chat").hidden ? "title" : "question").focus());
  byId("sidebar").addEventListener("keydown", (event) => event.key === "Escape" && closeDrawer());
  byId("sidebar").addEventListener("click", (event) => event.target.closest("a") && closeDrawer());
  isNarrow.addEventListener("change", closeDrawer);
}

export function closeDrawer() {
  if (byId("main").inert) setDrawer(false);
}

function setDrawer(isOpen) {
  byId("app").classList.toggle("drawer-open", isOpen);
  byId("main").inert = byId("skip").inert = isOpen;
  byId("open-menu").setAttribute("aria-expanded", isOpen);
  byId(isOpen ? "close-menu" : "open-menu").focus();
}
