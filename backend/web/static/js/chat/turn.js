/** A question and what becomes of it: progress, then an answer or the reason why there is none. */

import { button, field, fill, h, icon, iconButton, submitOnEnter } from "../dom.js";
import { explain } from "../explanations.js";
import { announce, callout } from "../notices.js";
import { answer, retryButton } from "./answer.js";
import { MAX_QUESTION_CHARS } from "./composer.js";

const SLOW_STAGE_MS = 1500; // A screen reader is told only of a stage that keeps its user waiting.
const STAGES = {
  transcription: "Transcrevendo",
  grounding: "Entendendo a pergunta",
  router: "Entendendo a pergunta",
  rephraser: "Entendendo a pergunta",
  retrieval: "Procurando nos documentos",
  sql_writer: "Montando a consulta",
  check: "Conferindo a consulta",
  query: "Consultando os dados",
  answer: "Escrevendo a resposta",
  conversation: "Escrevendo a resposta",
  suggestions: "Pensando em alternativas",
};

export class Turn {
  #asked = h("div.asked");
  #text = h("p.said");
  #stages = h("ol.stages", { "aria-label": "Andamento" }, h("li", {}, "Enviando"));
  #outcome = h("div.outcome", { "aria-busy": "true" }, this.#text, this.#stages);
  #steps = new Map(); // by label
  #slowStage;
  #isHeard;
  #isInPlace;
  #conversation;
  #settle;
  /** Resolves, when the turn ends, to its message's id: null if it was not saved. */
  saved = new Promise((resolve) => (this.#settle = resolve));

  /** `isInPlace` says that it is asked in the place of another. */
  constructor({ question = null, isHeard = false, isInPlace = false }, conversation) {
    this.element = h("article.turn", { tabindex: "-1" }, this.#asked, this.#outcome);
    this.question = question;
    this.#isHeard = isHeard;
    this.#isInPlace = isInPlace;
    this.#conversation = conversation;
    this.#showQuestion();
  }

  showHeard(text) {
    this.question = text || null;
    this.#showQuestion();
    if (text) announce(`Ouvi: ${text}`);
  }

  showStage(stage) {
    const label = STAGES[stage];
    if (!label) return;
    if (!this.#steps.size) fill(this.#stages);
    if (!this.#steps.has(label)) this.#steps.set(label, h("li", {}, icon("check"), label));
    this.#stages.append(this.#steps.get(label)); // A stage that runs again moves to the end.
    clearTimeout(this.#slowStage);
    this.#slowStage = setTimeout(() => this.element.isConnected && announce(label), SLOW_STAGE_MS);
  }

  showText(sentences) {
    const needsSpace = /\S$/.test(this.#text.textContent) && /^\S/.test(sentences);
    this.#text.append(needsSpace ? " " : "", sentences);
  }

  showReply(reply) {
    const ask = (question) => this.#conversation.ask(question);
    this.#settle(reply.message_id);
    this.#end(answer(reply, this.question, ask, () => this.#conversation.ask(this.question, this)));
  }

  showStopped(retry) {
    this.#end(
      this.#text,
      h("div.stopped", {}, h("p", {}, "Resposta interrompida."), this.#retryButton(retry)),
    );
    announce("Resposta interrompida.");
  }

  showFailure(error, retry) {
    this.#end(callout("failure", h("p", { role: "alert" }, explain(error)), this.#retryButton(retry)));
  }

  #end(...content) {
    clearTimeout(this.#slowStage);
    this.#settle(null);
    fill(this.#outcome, content).removeAttribute("aria-busy");
  }

  #retryButton(retry) {
    const again = () => {
      this.#conversation.remove([this]);
      retry();
    };
    const control = retryButton(again);
    control.classList.toggle("while-last", this.#isInPlace);
    return control;
  }

  #showQuestion() {
    const label = this.#isHeard ? "Corrigir o que ouvi" : "Editar a pergunta";
    const edit = this.question && iconButton("edit", label, () => this.#edit());
    const heard =
      this.#isHeard && h("span.heard", {}, icon("microphone"), this.question ? "Ouvi" : "Gravação");
    fill(this.#asked, edit, h("h2.bubble", {}, heard, this.question && h("span.words", {}, this.question)));
    return edit;
  }

  #edit() {
    const box = h("textarea", { rows: 2, required: true, maxlength: MAX_QUESTION_CHARS }, this.question);
    const cancel = () => this.#showQuestion().focus();
    const onsubmit = (event) => {
      event.preventDefault();
      if (!box.value.trim()) return;
      cancel();
      this.#conversation.ask(box.value.trim(), this);
    };
    const onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation(); // Elsewhere it stops the answer.
      cancel();
    };
    const actions = h(
      "div.actions",
      {},
      button("Cancelar", cancel),
      h("button.button.primary", {}, "Perguntar de novo"),
    );
    const fields = [
      field("Pergunta corrigida", box),
      h("p.quiet.unless-last", {}, "As perguntas feitas depois desta saem da conversa."),
    ];
    fill(this.#asked, h("form.form.card.editor", { onsubmit, onkeydown }, fields, actions));
    submitOnEnter(box);
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
  }
}
