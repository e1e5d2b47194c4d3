/** Signing in and out. The token is traded for a cookie that scripts cannot read, and is kept nowhere. */

import { get, mishaps, post, remove } from "./api.js";
import { byId, fill } from "./dom.js";
import { explain } from "./explanations.js";
import { author, draft, unanswered } from "./remembered.js";

const RETRY_S = 3;

// All tabs share one cookie, so each is told when another signs in or out.
const tabs = new BroadcastChannel(`prosa.account ${location.pathname}`);

/** Who is calling, once the server can be reached; null when they must sign in first. */
export async function identify() {
  mishaps.addEventListener("unauthenticated", ({ detail }) => showSignIn(detail), { once: true });
  tabs.onmessage = ({ data }) => (data === "out" ? leave() : location.reload());
  while (true) {
    try {
      return show(await get("auth/me"));
    } catch (error) {
      if (error.needsSignIn) return null;
      await waitOut(error);
    }
  }
}

function show(caller) {
  if (author.get() !== caller.identity) forgetDrafts();
  author.set(caller.identity);
  byId("unreachable").hidden = true;
  byId("app").hidden = false;
  byId("ops-link").hidden = caller.role !== "ops";
  byId("sign-out").hidden = !caller.authentication;
  byId("sign-out").addEventListener("click", signOut);
  fill(byId("identity"), caller.identity.replace(/^(key|jwt):/, ""));
  document.addEventListener("visibilitychange", () => document.hidden || confirmStill(caller));
  return caller;
}

/** A tab that was asleep may have missed the news, and nothing tells of a cookie that expires. */
async function confirmStill({ identity }) {
  const caller = await get("auth/me").catch(() => null); // A refusal brings the sign-in form.
  if (caller && caller.identity !== identity) location.reload();
}

function forgetDrafts() {
  draft.set(null);
  unanswered.set(null);
}

function waitOut(error) {
  byId("unreachable").hidden = false;
  fill(byId("unreachable-reason"), explain(error));
  return new Promise((resolve) => setTimeout(resolve, 1000 * (error.retryAfterS ?? RETRY_S)));
}

function showSignIn(error) {
  const isNewcomer = byId("app").hidden && error.status === 401;
  if (!isNewcomer) fill(byId("sign-in-problem"), explain(error));
  document.title = "Prosa";
  byId("app").hidden = byId("unreachable").hidden = true;
  byId("sign-in").hidden = false;
  byId("sign-in-form").addEventListener("submit", signIn);
  byId("token").focus();
}

async function signIn(event) {
  event.preventDefault();
  try {
    await post("auth/session", { token: byId("token").value.trim() });
    tabs.postMessage("in");
    location.reload(); // Nothing of an earlier user stays on the page.
  } catch (error) {
    const refusal = "Esta chave não foi aceita. Confira se ela foi copiada inteira e se ainda vale.";
    fill(byId("sign-in-problem"), error.status === 401 ? refusal : explain(error));
    byId("token").select();
  }
}

async function signOut() {
  fill(byId("sign-out-problem"));
  try {
    await remove("auth/session");
  } catch (error) {
    return fill(byId("sign-out-problem"), `Você ainda não saiu. ${explain(error)}`);
  }
  tabs.postMessage("out");
  leave();
}

function leave() {
  byId("app").hidden = true; // at once, however long the reload takes
  forgetDrafts();
  history.replaceState(null, "", location.pathname);
  location.reload();
}
