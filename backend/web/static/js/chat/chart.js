/** The server's drawing of a reply, asked for at the width and in the theme that it is shown in. */

import { messagePath } from "../api.js";
import { h } from "../dom.js";
import { formatterFor } from "../formats.js";
import { currentTheme } from "../theme.js";

const KINDS = { bar: "barras", line: "linha", pie: "pizza" };
const WIDTH_STEP = 20; // so that dragging the window's edge does not ask for a drawing at every pixel
const SETTLE_MS = 250;
const NARROWEST = 240; // that the server draws
const MOST_POINTS_SAID = 6;

class ChartFigure extends HTMLElement {
  #sizes = new ResizeObserver(() => this.#drawSoon());
  #timer;

  connectedCallback() {
    this.#sizes.observe(this);
    document.addEventListener("themechange", this.#draw);
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
    document.removeEventListener("themechange", this.#draw);
  }

  #drawSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#draw, this.firstChild.src ? SETTLE_MS : 0);
  }

  #draw = () => {
    const width = Math.max(NARROWEST, Math.round(this.clientWidth / WIDTH_STEP) * WIDTH_STEP);
    const path = messagePath(this.reply, "chart", { format: "svg", width, theme: currentTheme() });
    if (!this.clientWidth || this.firstChild.getAttribute("src") === path) return;
    if (this.dataset.state === "failed") delete this.dataset.state;
    this.firstChild.src = path;
  };
}
customElements.define("prosa-chart", ChartFigure);

export function chart(reply) {
  const image = h("img", {
    alt: described(reply),
    loading: "lazy",
    onload: () => (figure.dataset.state = "drawn"),
    onerror: () => (figure.dataset.state = "failed"),
  });
  const apology = h("p.quiet", {}, "Não consegui desenhar o gráfico. Os números estão na tabela.");
  const figure = Object.assign(h("prosa-chart", {}, image, apology), { reply });
  return figure;
}

function described(reply) {
  const { chart_type: kind, title, data, x_axis: x, y_axis: measures, y_labels: sides } = reply;
  const said = (row, name) => formatterFor(reply, name)(row[name]);
  const figures = (row) =>
    sides?.map((side, n) => `${side}: ${said(row, measures[n])}`).join(", ") ?? said(row, measures[0]);
  const points = data.slice(0, MOST_POINTS_SAID).map((row) => (x ? `${said(row, x)}: ` : "") + figures(row));
  return `Gráfico de ${KINDS[kind]}: ${title}. ${points.join("; ")}. Todos os valores estão na tabela a seguir.`;
}
