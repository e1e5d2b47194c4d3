/** What users' questions and the data suggest teaching, each one click from its entry. */

import { get } from "../../api.js";
import { fill, h } from "../../dom.js";
import { count, counted } from "../../formats.js";
import { badge, row, some } from "./controls.js";
import { nameOf } from "./wording.js";

const AT_ONCE = 5;

export function leadCards(desk) {
  const content = h("div.part");

  async function load() {
    const { words, readings, habits } = await get("glossary/leads");
    const open = ({ content: additions, ...subject }, more) => desk.edit({ ...subject, additions, ...more });
    const chip = ({ word, times, question }) => {
      const onclick = () => desk.edit({ word, question });
      return h("button.chip", { type: "button", title: question, onclick }, word, " ", badge(count(times)));
    };
    const reading = ({ question, reading: picked, times, entry }) =>
      row(
        () => open(entry, { question }),
        question,
        `Escolhida ${counted(times, "vez", "vezes")}: ${picked}`,
      );
    const habit = ({ entry, description }) =>
      row(() => open(entry, { note: description, isHabit: true }), nameOf(entry), description);
    fill(
      content,
      leadCard(
        "Palavras que não entendi",
        words.length ? h("div.chips", {}, words.map(chip)) : quiet("Nenhuma nas últimas perguntas."),
      ),
      readings.length > 0 && leadCard("Leituras que as pessoas escolheram", some(readings, AT_ONCE, reading)),
      habits.length > 0 && leadCard("Como os dados parecem guardados", some(habits, AT_ONCE, habit)),
    );
  }

  return { content, load };
}

export const quiet = (text) => h("small", {}, text);
export const leadCard = (title, ...content) =>
  h("section.card.listing", { "aria-label": title }, h("h3", {}, title), content);
