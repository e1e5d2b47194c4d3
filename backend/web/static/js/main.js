/** Starts the page, and shows the view that the address names: #/conversa/ID or #/painel/TAB. */

import { identify } from "./account.js";
import { mishaps } from "./api.js";
import { leaveChat, showChat, startChat } from "./chat/chat.js";
import { watchCondition } from "./condition.js";
import { byId } from "./dom.js";
import { startShell } from "./shell.js";
import { startTheme } from "./theme.js";

startTheme();
const caller = await identify();
if (caller) {
  startShell();
  startChat();
  watchCondition();
  mishaps.addEventListener("unauthenticated", leaveChat);
  addEventListener("hashchange", route);
  route();
}

async function route() {
  const [, view, name] = location.hash.split("/");
  const isOps = view === "painel" && caller.role === "ops";
  byId("ops").hidden = !isOps;
  byId("chat").hidden = byId("aloud").hidden = isOps;
  byId("ops-link").ariaCurrent = isOps ? "page" : null;
  if (!isOps) return showChat(view === "conversa" ? decoded(name) : null);
  leaveChat();
  const { showOps } = await import("./ops/ops.js");
  showOps(name);
}

function decoded(text = "") {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
