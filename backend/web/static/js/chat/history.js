/** Earlier conversations, in the sidebar. */

import { get, remove, sessionPath, withQuery } from "../api.js";
import { button, byId, fill, h, iconButton } from "../dom.js";
import { announce, attempt, confirmed, problemLine } from "../notices.js";

const PAGE = 30;
const MOST_PER_REQUEST = 200;
const DAY_MS = 86_400_000;

const list = h("div");
const line = problemLine();
let latestRequest = 0;
let openId = null;
let onDeleted;

export const addressOf = (sessionId) => `#/conversa/${encodeURIComponent(sessionId)}`;

export function startHistory(deleted) {
  onDeleted = deleted;
  fill(byId("history"), line, list);
  refreshHistory();
}

export const refreshHistory = () => load(PAGE);

export function markOpen(sessionId) {
  openId = sessionId;
  for (const link of list.querySelectorAll("a"))
    link.ariaCurrent = link.dataset.session === openId ? "page" : null;
}

async function load(count) {
  const request = ++latestRequest;
  const page = await latest(count).catch(() => null);
  if (request !== latestRequest) return;
  fill(line, !page && "Não consegui carregar as conversas.");
  if (page) render(page);
}

/** Always from the top: another tab may have used or deleted a conversation, which moves the others. */
async function latest(count) {
  const sessions = [];
  while (true) {
    const limit = Math.min(count - sessions.length, MOST_PER_REQUEST);
    const { items, total } = await get(withQuery("sessions", { limit, offset: sessions.length }));
    sessions.push(...items);
    if (items.length < limit || sessions.length >= count) return { sessions, total };
  }
}

function render({ sessions, total }) {
  const periods = Map.groupBy(sessions, periodOf);
  fill(
    list,
    !sessions.length && h("p.history-empty", {}, "As suas conversas ficam guardadas aqui."),
    Array.from(periods, ([period, members]) => [h("h2", {}, period), h("ul", {}, members.map(entry))]),
    sessions.length < total && button("Mostrar mais", () => load(sessions.length + PAGE), { look: "ghost" }),
  );
  markOpen(openId);
}

function periodOf({ updated_at: updatedAt }) {
  const days = Math.ceil((new Date().setHours(0, 0, 0, 0) - new Date(updatedAt)) / DAY_MS);
  if (days <= 0) return "Hoje";
  if (days === 1) return "Ontem";
  return days <= 7 ? "Últimos 7 dias" : "Mais antigas";
}

function entry({ session_id: id, title }) {
  const link = h("a", { href: addressOf(id), title, "data-session": id }, title);
  return h(
    "li",
    {},
    link,
    iconButton("trash", `Apagar a conversa: ${title}`, () => erase(id, title)),
  );
}

async function erase(id, title) {
  const detail = `“${title}” e todas as suas respostas serão apagadas. Não dá para desfazer.`;
  if (!(await confirmed({ title: "Apagar esta conversa?", detail, verb: "Apagar" }))) return;
  await attempt(line, async () => {
    await remove(sessionPath(id));
    byId("new-conversation").focus();
    onDeleted(id);
    announce("Conversa apagada.");
    await refreshHistory();
  });
}
