// One player at the table.

import { back, face, namedFace } from "../cards.js";
import { flagged, h } from "../dom.js";
import { avatar, toned } from "../parts.js";

/** @import { Game, Scene, Seat } from "../scene.js" */

const MOST_BACKS = 12;

/** @param {Scene} scene @param {Game} game @param {Seat} seat */
export function seat(scene, game, seat) {
  const trump = game.piles?.trump;
  const isInHand = seat === game.seats[0] && game.hand !== null;
  const open = seat.open_hand.map((card) => namedFace(scene, card, trump));
  const backs = Array(Math.min(MOST_BACKS, seat.cards)).fill(back);
  const fanned = backs.map((each, place) => h("span", { vars: { place } }, each));
  const unseen = [seat.team_name, seat.has_cap && scene.words.cap, game.piles && seat.holds];
  const shown = seat.shown && { role: "img", "aria-label": scene.deck[seat.shown][1] };
  // The durak of the last game gives the cap up when this one has its own.
  const has_cap = game.ending?.has_durak ? isDurak(game, seat) : seat.has_cap;
  return h(
    "div.seat",
    {
      key: seat.seat,
      "data-seat": seat.seat,
      class: flagged({ due: seat.is_due, away: !seat.is_present, defends: seat.defends }),
    },
    open.length > 0 && h("div.spread", { vars: { count: open.length } }, open),
    !(isInHand || open.length) && h("div.held", { vars: { count: backs.length } }, fanned),
    h(
      "div.plate",
      {},
      avatar({ ...seat, has_cap }),
      h("div.who", {}, h("strong", {}, seat.name), toned("small", seat.standing)),
      h("span.unseen", {}, unseen.filter(Boolean).join(", ")),
      seat.cards > 0 && h("span.count", { "aria-hidden": "true" }, seat.cards),
      shown && seat.shown && h("span.shown", shown, face(scene, seat.shown, trump)),
    ),
    h("div.role", {}, toned("span", seat.role)),
    seat.speech && h("p.speech", { key: seat.speech }, seat.speech),
  );
}

/** @param {Game} game @param {Seat} seat */
function isDurak(game, seat) {
  return Boolean(game.ending?.order.some((each) => each.has_cap && each.name.text === seat.name));
}
