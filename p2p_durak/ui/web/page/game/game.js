// A game: the players around the cloth, the stock, the bout, and the near hand.

import { back, face, namedFace, suitSign } from "../cards.js";
import { flagged, h } from "../dom.js";
import { bannerLine, button, proposalNote, toned } from "../parts.js";
import { actions, notice } from "./actions.js";
import { ending } from "./ending.js";
import { hand } from "./hand.js";
import { seat } from "./seats.js";
import { timeline } from "./timeline.js";

/** @import { Game, Laid, Piles, Scene, Shown } from "../scene.js" */

/** @param {Shown} shown @param {Game} game */
export function game(shown, game) {
  const { scene } = shown;
  const [own, ...others] = game.seats;
  const seats = others.map((each) => seat(scene, game, each));
  // Clockwise from the near seat: one on the left, the rest across, and one on the right.
  const sides = seats.length > 2 ? 1 : 0;
  const card = cardWidth();
  return h(
    "div.game.felt",
    { class: flagged({ over: game.ending }), vars: { card: `${card}px`, others: others.length } },
    h(
      "section.seats",
      { "aria-label": scene.words.players },
      sides > 0 && h("div.left", {}, seats[0]),
      h("div.across", {}, seats.slice(sides, seats.length - sides)),
      sides > 0 && h("div.right", {}, seats.at(-1)),
    ),
    h("div.middle", {}, middle(shown, game)),
    h(
      "div.words",
      {},
      proposalNote(game.proposal),
      game.coach && toned("p.note", { text: game.coach, tone: "" }),
      notice(shown),
      bannerLine(game.banner),
    ),
    h("div.near", {}, seat(scene, game, own), hand(shown, game, card)),
    game.timeline ? timeline(shown, game.timeline) : actions(shown),
  );
}

/** In pixels. The window's height must hold about five cards. */
function cardWidth() {
  return Math.round(Math.max(52, Math.min(innerWidth / 5.2, innerHeight / 7.7, 150)));
}

/** @param {Shown} shown @param {Game} game */
function middle(shown, game) {
  const { scene } = shown;
  if (game.ending) return ending(scene, game.ending);
  if (game.claim.length) {
    const claimed = game.claim.map((card) => namedFace(scene, card));
    return h("div.spread", { vars: { count: claimed.length } }, claimed);
  }
  if (!game.piles) {
    const told = game.shuffles.map(([name, line]) =>
      h("li", {}, h("strong", {}, name), toned("span", line)),
    );
    return h("div.shuffling", {}, h("div.riffle", {}, back, back, back), h("ul", {}, told));
  }
  const pairs = game.bout.map((laid) => pair(shown, game, laid));
  const vars = {
    pairs: pairs.length,
    half: Math.ceil(pairs.length / 2),
    third: Math.ceil(pairs.length / 3),
  };
  const bout = h("section.bout", { "aria-label": scene.words.bout, vars }, pairs);
  return [stock(scene, game.piles), bout, discards(game.piles)];
}

/** @param {Scene} scene @param {Piles} piles */
function stock(scene, piles) {
  const depth = Math.min(4, Math.ceil((piles.stock - 1) / 5));
  return h(
    "div.stock",
    {},
    h(
      "div.pile",
      {},
      piles.turned ? namedFace(scene, piles.turned, piles.trump) : suitSign(piles.trump),
      h("span.backs", {}, Array(Math.max(0, depth)).fill(back)),
    ),
    h(
      "p",
      {},
      h("strong", {}, piles.trump_name),
      piles.stock > 0 && h("span", {}, piles.stock_name),
    ),
  );
}

/** @param {Piles} piles */
function discards(piles) {
  const backs = Array(Math.min(6, Math.ceil(piles.discards / 3) + Math.sign(piles.discards))).fill(
    back,
  );
  const count = piles.discards > 0 && h("p", {}, piles.discards_name);
  return h("div.discards", {}, h("div.pile", {}, h("span.backs", {}, backs)), count);
}

/** @param {Shown} shown @param {Game} game @param {Laid} laid */
function pair(shown, game, { attack, defence, thrower }) {
  const { scene } = shown;
  const trump = game.piles?.trump;
  const name = game.seats.length > 2 && game.seats.find((each) => each.seat === thrower)?.name;
  // While the player is asked what a card shall do, each attack that it beats is an answer too.
  const answer = scene.sheets.at(-1)?.buttons.find((offer) => offer.onto === attack);
  const target = answer && { class: "lying", "aria-label": answer.spoken, tabindex: -1 };
  return h(
    "div.pair",
    { key: attack, class: flagged({ beaten: defence }), "data-attack": attack },
    answer && target
      ? button(shown, answer, target, face(scene, attack, trump))
      : namedFace(scene, attack, trump),
    defence && [h("span.unseen", {}, scene.words.beaten_by), namedFace(scene, defence, trump)],
    name && h("small", {}, name),
  );
}
