// The faces, put together from the pictures in `pictures/deck.svg`.

import { h, one, patch } from "./dom.js";

/** @import { Part } from "./dom.js" */
/** @import { Card, Scene } from "./scene.js" */

const BOX = { viewBox: "0 0 100 140", "aria-hidden": "true" };
// By rank, the heights of the pips in the two side columns and in the middle one.
/** @type {Record<string, [number[], number[]]>} */
const PIPS = {
  2: [[], [30, 110]],
  3: [[], [30, 70, 110]],
  4: [[30, 110], []],
  5: [[30, 110], [70]],
  6: [[30, 70, 110], []],
  7: [[30, 70, 110], [50]],
  8: [
    [30, 70, 110],
    [50, 90],
  ],
  9: [[28, 56, 84, 112], [70]],
  10: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};
/** The same part is returned for the same face, so that `patch` can skip it. @type {Map<string, Part>} */
const made = new Map();
/** @type {Map<string, Part>} */
const indices = new Map();

export const back = h("span.face.back");

/** @param {Scene} scene @param {Card} card @param {string} [trump] the letter of a suit to star */
export function face(scene, card, trump) {
  const [rank, suit, [index]] = [card.slice(0, -1), card.slice(-1), scene.deck[card]];
  const name = [card, index, suit === trump].join();
  const known = made.get(name);
  if (known) return known;
  const corner = (/** @type {string | null} */ transform) => {
    const star = suit === trump && h("use", { href: "#star", transform: "translate(13.5 52)" });
    return h("g", { transform }, indexOf(index), pip(suit, 13.5, 36, 0.8), star);
  };
  const drawing = h("svg", BOX, middle(rank, suit), corner(null), corner("rotate(180 50 70)"));
  const style = `suit-${suit} ${suit === trump ? "trump" : ""}`;
  const part = h("span.face", { key: card, class: style, "data-card": card }, drawing);
  made.set(name, part);
  return part;
}

/** A face that a screen reader names. @param {Scene} scene @param {Card} card @param {string} [trump] */
export function namedFace(scene, card, trump) {
  const named = { key: card, role: "img", "aria-label": scene.deck[card][1] };
  return h("span.lying", named, face(scene, card, trump));
}

/** A suit's sign alone. @param {string} suit */
export function suitSign(suit) {
  const box = { class: `suit-${suit}`, viewBox: "-11 -11 22 22", "aria-hidden": "true" };
  return h("svg.sign", box, pip(suit, 0, 0, 1));
}

/**
 * An index is a picture like the pips, so that it is not taken for the card's name.
 * @param {string} index
 */
function indexOf(index) {
  const narrow = index.length > 1 ? { textLength: 21, lengthAdjust: "spacingAndGlyphs" } : {};
  indices.set(index, h("text", { id: `index-${index}`, x: 13.5, y: 24, ...narrow }, index));
  patch(/** @type {Element} */ (one("#indices")), [...indices.values()]);
  return h("use", { href: `#index-${index}` });
}

/** @param {string} rank @param {string} suit */
function middle(rank, suit) {
  if (rank === "A") return [h("use", { href: "#wreath" }), pip(suit, 50, 70, 1.9)];
  if (!(rank in PIPS)) {
    const half = [h("use", { href: `#court-${rank}` }), pip(suit, 32, 19, 0.5)];
    const halves = [h("g", {}, half), h("g", { transform: "rotate(180 50 70)" }, half)];
    return [h("use", { href: "#panel" }), ...halves, h("use", { href: "#belt" })];
  }
  const [sides, centre] = PIPS[rank];
  const size = sides.length > 3 ? 0.82 : sides.length > 2 ? 0.92 : 1;
  const at = (/** @type {number} */ x) => (/** @type {number} */ y) =>
    pip(suit, x, y, y > 70 ? -size : size);
  return [...sides.map(at(35.5)), ...sides.map(at(64.5)), ...centre.map(at(50))];
}

/** A negative size turns it upside down. @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  return h("use", { href: `#pip-${suit}`, transform: `translate(${x} ${y}) scale(${size})` });
}
