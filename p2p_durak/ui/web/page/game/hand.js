// The near hand, as a fan. Each card's button is only the strip of it that is not covered, so
// that what is clicked is what is seen.

import { face } from "../cards.js";
import { flagged, h } from "../dom.js";
import { button } from "../parts.js";

/** @import { Game, HandCard, Shown } from "../scene.js" */

const SIDE_PANEL = 300; // pixels, as in `pages.css`; it is shown in a window this wide:
const WITH_SIDE_PANEL = 1100;
const NEAR_SEAT = 190; // on each side of the hand, in a window this wide:
const WITH_NEAR_SEAT = 860;
const LOW = 480; // in a window no higher, a small near seat is beside the hand too
const NARROWEST = 26; // of a strip that a finger can hit

/** @param {Shown} shown @param {Game} game @param {number} width of a card */
export function hand(shown, game, width) {
  const cards = game.hand ?? [];
  if (game.hand === null || (game.ending && (!cards.length || isLeftOver(game)))) return null;
  const room = handRoom();
  const fits = Math.floor((room - width) / Math.max(NARROWEST, width * 0.28)) + 1;
  const rows = Math.max(1, Math.ceil(cards.length / fits));
  const inRow = Math.ceil(cards.length / rows);
  const step = Math.min(width * 0.74, (room - width) / Math.max(1, inRow - 1));
  const tabbed = cards.find((each) => each.offer === game.first) ?? cards[0];
  const drawn = cards.map((each, place) => {
    const row = Math.floor(place / inRow);
    const count = Math.min(inRow, cards.length - row * inRow);
    const along = (place % inRow) - (count - 1) / 2;
    const bend = rows > 1 ? 0 : along / Math.max(4, count / 2);
    const vars = {
      x: `${along * step - width / 2}px`,
      strip: `${along === (count - 1) / 2 ? width : step}px`,
      row,
      tall: row === rows - 1 ? 1.4 : 0.5,
      bend,
    };
    return card(shown, game, each, { vars, tabindex: each === tabbed ? 0 : -1 });
  });
  const style = flagged({ choosing: game.is_deciding || cards.some((each) => each.is_lit) });
  const props = { "aria-label": shown.scene.words.hand, class: style, vars: { rows } };
  return h("section.hand", props, drawn);
}

function handRoom() {
  const nearSeat = innerWidth >= WITH_NEAR_SEAT ? NEAR_SEAT : innerHeight <= LOW ? 110 : 0;
  const beside = 2 * nearSeat + (innerWidth >= WITH_NEAR_SEAT ? 60 : 40);
  return Math.min(1100, innerWidth - (innerWidth >= WITH_SIDE_PANEL ? SIDE_PANEL : 0) - beside);
}

/** Whether the ending has these very cards spread on the table. @param {Game} game */
function isLeftOver({ hand, ending }) {
  return hand?.every((each) => ending?.left?.cards.includes(each.card));
}

/** @param {Shown} shown @param {Game} game @param {HandCard} held @param {object} placed */
function card(shown, game, held, placed) {
  const { scene } = shown;
  const offer = shown.offer(held.offer);
  const picture = face(scene, held.card, game.piles?.trump);
  const isTrump = game.piles && held.card.endsWith(game.piles.trump);
  const asked = scene.sheets.at(-1)?.buttons.some((each) => each.held.includes(held.card));
  const flags = { lit: held.is_lit, waits: held.is_waiting || asked };
  const props = {
    ...placed,
    key: held.card,
    class: `card ${flagged({ ...flags, hinted: game.hinted.includes(held.card) })}`,
    "aria-label": scene.deck[held.card][1],
    "aria-description": isTrump ? scene.words.trump : null,
    "aria-pressed": held.is_waiting ? "true" : null,
  };
  if (offer) return button(shown, offer, props, picture);
  return h("button", { ...props, type: "button", "aria-disabled": "true" }, picture);
}
