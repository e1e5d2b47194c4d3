/** Signing in and out. The token is traded for a cookie that scripts cannot read, and is kept nowhere. */

import { get, mishaps, post, remove } from "./api.js";
import { byId, fill } from "./dom.js";
import { explain } from "./explanations.js";
import { warn } from "./notices.js";
import { author, draft, unanswered } from "./remembered.js";

const RETRY_S = 3;

/** Who is calling, once the server can be reached; null when they must sign in first. */
export async function identify() {
  mishaps.addEventListener("unauthenticated", showSignIn, { once: true });
  while (true) {
    try {
      return show(await get("auth/me"));
    } catch (error) {
      if (error.status === 401) return null;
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
  return caller;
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

function showSignIn() {
  if (!byId("app").hidden) fill(byId("sign-in-problem"), explain({ status: 401 }));
  byId("app").hidden = byId("unreachable").hidden = true;
  byId("sign-in").hidden = false;
  byId("sign-in-form").addEventListener("submit", signIn);
  byId("token").focus();
}

async function signIn(event) {
  event.preventDefault();
  try {
    await post("auth/session", { token: byId("token").value.trim() });
    location.reload(); // Nothing of an earlier user stays on the page.
  } catch (error) {
    const refusal = "Esta chave não foi aceita. Confira se ela foi copiada inteira e se ainda vale.";
    fill(byId("sign-in-problem"), error.status === 401 ? refusal : explain(error));
    byId("token").select();
  }
}

async function signOut() {
  try {
    await remove("auth/session");
  } catch (error) {
    return warn(error);
  }
  forgetDrafts();
  history.replaceState(null, "", location.pathname);
  location.reload();
}
