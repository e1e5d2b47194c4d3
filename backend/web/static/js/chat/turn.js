/** A question and what becomes of it: progress, then an answer or the reason why there is none. */

import { button, field, fill, h, icon, iconButton, submitOnEnter } from "../dom.js";
import { explain } from "../explanations.js";
import { announce, callout } from "../notices.js";
import { answer } from "./answer.js";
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
  #ask;

  /** `ask` sends a further question: an edit of this one, or a suggestion. */
  constructor({ question = null, isHeard = false }, ask) {
    this.element = h("article.turn", { tabindex: "-1" }, this.#asked, this.#outcome);
    this.question = question;
    this.#isHeard = isHeard;
    this.#ask = ask;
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
    this.#end(answer(reply, this.question, this.#ask));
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
    fill(this.#outcome, content).removeAttribute("aria-busy");
  }

  #retryButton(retry) {
    const again = () => {
      this.element.remove();
      retry();
    };
    return button("Tentar de novo", again, { symbol: "retry" });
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
      this.#ask(box.value.trim());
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
    fill(
      this.#asked,
      h("form.form.card.editor", { onsubmit, onkeydown }, field("Pergunta corrigida", box), actions),
    );
    submitOnEnter(box);
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
  }
}
