/** What an empty conversation shows: questions that this database does answer. */

import { get } from "../api.js";
import { condition } from "../condition.js";
import { byId, fill, h, icon } from "../dom.js";

const MOST_IDEAS = 6;

export function showWelcome(isShown, ask) {
  byId("welcome").hidden = !isShown;
  if (isShown && !byId("ideas").hasChildNodes()) loadIdeas(ask);
}

async function loadIdeas(ask) {
  const { suggestions = [] } = await get("suggestions").catch(() => ({})); // `condition` explains an outage.
  fill(
    byId("ideas"),
    suggestions.slice(0, MOST_IDEAS).map((question) => idea(question, ask)),
  );
  if (!suggestions.length) condition.addEventListener("change", () => loadIdeas(ask), { once: true });
}

function idea(question, ask) {
  const onclick = () => ask(question);
  return h("li", {}, h("button.idea", { type: "button", onclick }, h("span", {}, question), icon("next")));
}
