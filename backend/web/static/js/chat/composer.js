/** The question box. What is typed in it survives a failure, a reload and a new sign-in. */

import { byId, submitOnEnter } from "../dom.js";
import { warn } from "../notices.js";
import { draft, unanswered } from "../remembered.js";

export const MAX_QUESTION_CHARS = 4000;

const box = byId("question");

export function startComposer(ask) {
  write(draft.get() || unanswered.get() || "");
  unanswered.set(null);
  submitOnEnter(box);
  box.addEventListener("input", onChange);
  byId("composer").addEventListener("submit", (event) => {
    event.preventDefault();
    const question = box.value.trim();
    if (question.length > MAX_QUESTION_CHARS) warn({ code: "question_too_long" });
    else if (question) ask(question);
    box.focus();
  });
}

/** Empties the box if it holds the question that is being asked. */
export function takeBack(question) {
  if (box.value.trim() === question) write("");
}

/** Returns a question that got no answer, unless another is being typed. */
export function giveBack(question) {
  if (!box.value.trim()) write(question);
}

function write(text) {
  box.value = text;
  onChange();
}

function onChange() {
  draft.set(box.value);
  byId("send").hidden = !box.value.trim();
  box.style.height = "";
  if (box.value) box.style.height = `${box.scrollHeight}px`;
}
