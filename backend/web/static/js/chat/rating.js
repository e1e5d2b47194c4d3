/** Thumbs. A rating is sent at once; a comment may follow it. */

import { post } from "../api.js";
import { button, field, fill, h, iconButton } from "../dom.js";
import { attempt, form, problemLine } from "../notices.js";
import { MAX_QUESTION_CHARS } from "./composer.js";

const THUMBS = {
  up: { label: "Boa resposta", prompt: "Avaliação enviada. Quer comentar algo?" },
  down: { label: "Resposta ruim", prompt: "Avaliação enviada. O que saiu errado?" },
};

/** The two buttons, and the place where the comment is asked for. */
export function rating({ message_id }) {
  const line = problemLine();
  const followUp = h("div.follow-up");
  const box = h("textarea", { rows: 2, required: true, maxlength: MAX_QUESTION_CHARS });
  const thumbs = Object.entries(THUMBS).map(([choice, { label }]) => {
    const thumb = iconButton("thumb", label, () => attempt(line, () => rate(thumb, choice)));
    thumb.classList.add(choice);
    thumb.ariaPressed = "false";
    return thumb;
  });

  async function rate(chosen, choice) {
    await post("feedback", { message_id, rating: choice });
    if (chosen.ariaPressed === "false") box.value = ""; // It was about the other thumb.
    for (const thumb of thumbs) thumb.ariaPressed = String(thumb === chosen);
    fill(followUp, commentForm(chosen, choice)).scrollIntoView({ block: "nearest" });
    box.focus();
  }

  function commentForm(chosen, choice) {
    const close = (...rest) => {
      fill(followUp, rest);
      chosen.focus();
    };
    const send = async () => {
      await post("feedback", { message_id, rating: choice, comment: box.value });
      close(
        h("p.quiet", { role: "status" }, "Comentário enviado. Ele ajuda a melhorar as próximas respostas."),
      );
    };
    const actions = [button("Agora não", () => close()), h("button.button.primary", {}, "Enviar comentário")];
    return form(".card", send, field(THUMBS[choice].prompt, box), actions);
  }

  return { thumbs, followUp: [line, followUp] };
}
