// The end of a game: the durak in the cap, the cards that are left, and the order of going out.

import { back, namedFace } from "../cards.js";
import { flagged, h } from "../dom.js";
import { toned } from "../parts.js";

/** @import { Ending, Scene } from "../scene.js" */

/** @param {Scene} scene @param {Ending} ending */
export function ending(scene, ending) {
  const { left } = ending;
  const cards = left && [
    ...left.cards.map((card) => namedFace(scene, card, left.trump)),
    ...Array(left.hidden).fill(h("span.lying", {}, back)),
  ];
  const placings = ending.order.map(({ place, name, score, has_cap }) => {
    const mark = has_cap ? h("img", { src: "pictures/cap.svg", alt: scene.words.cap }) : place;
    return h("li", {}, h("span.place", {}, mark), toned("strong", name), h("small", {}, score));
  });
  return h(
    "div.ending",
    {},
    ending.has_durak && durak(scene, ending),
    left &&
      cards &&
      h(
        "div.left-over",
        {},
        h("p", {}, left.caption),
        h("div.spread", { vars: { count: cards.length } }, cards),
      ),
    h(
      "div.order",
      {},
      ending.order_title && h("h2", {}, ending.order_title),
      h("ul", {}, placings),
      ending.footnotes.map((note) => h("small", {}, note)),
    ),
  );
}

/** @param {Scene} scene @param {Ending} ending */
function durak(scene, { excuse, taunts, epaulettes, running }) {
  const worn = epaulettes.map((card) => namedFace(scene, card));
  return h(
    "div.durak",
    {},
    h(
      "div.portrait",
      { class: flagged({ again: running > 1 }) },
      h("svg", { viewBox: "0 0 120 110", "aria-hidden": "true" }, h("use", { href: "#durak" })),
      h("img.cap", { src: "pictures/cap.svg", alt: "" }),
      h("div.epaulettes", {}, worn),
    ),
    excuse && h("p.excuse", {}, excuse),
    taunts.map((taunt) => h("strong.tone-accent", {}, taunt)),
  );
}
