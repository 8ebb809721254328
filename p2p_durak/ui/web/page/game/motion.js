// Cards in motion. A scene is always drawn at once, and can be clicked at once. Each card is then
// made to come from where it was, or from its player's seat or the stock if it was not in sight.

import { back } from "../cards.js";
import { all, one, patch } from "../dom.js";

/** @import { Game, Scene } from "../scene.js" */
/** @typedef {Map<string, {face: HTMLElement, box: DOMRect}>} Positions */

const TIMING = { duration: 220, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
const STAGGER = 18; // ms between cards that go together
const MOST_FLYING = 3;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** By card, those in the hand and in the bout. @returns {Positions} */
export function positions() {
  const faces = isStill() ? [] : all(":is(.hand, .bout) .face");
  return new Map(faces.map((face) => [face.dataset.card ?? "", { face, box: boxOf(face) }]));
}

/** @param {Scene | undefined} before @param {Scene} scene @param {Positions} was */
export function animate(before, scene, was) {
  const [last, game] = [before?.place.body, scene.place.body];
  if (isStill() || last?.kind !== "GameScene" || game.kind !== "GameScene" || !game.piles) return;
  const isDeal = !last.piles || last.deal !== game.deal;
  const stock = place(".stock .pile");
  const now = positions();
  const seats = new Map(
    game.seats.map(({ seat }) => [seat, place(`[data-seat="${seat}"] .plate`)]),
  );
  const isBeaten = game.piles.discards > (last.piles?.discards ?? 0);
  const taker = last.seats.find((seat) => seat.defends)?.seat ?? -1;
  const away = isBeaten ? place(".discards .pile") : seats.get(taker);
  let drawn = 0;
  for (const [card, { face, box }] of now) {
    const [from, player] = [isDeal ? undefined : was.get(card)?.box, playerOf(game, card)];
    if (from) arrive(face, from, box, 0);
    else if (player !== undefined) arrive(face, seats.get(player), box, 0);
    else arrive(face, stock, box, STAGGER * drawn++);
  }
  const cleared = isDeal ? [] : last.bout.flatMap((laid) => [laid.attack, laid.defence ?? ""]);
  for (const card of cleared) {
    const gone = now.has(card) ? undefined : was.get(card);
    if (gone) fly(/** @type {HTMLElement} */ (gone.face.cloneNode(true)), gone.box, away, 0);
  }
  if (isDeal || game.piles.stock < (last.piles?.stock ?? 0)) {
    for (const { seat, cards } of game.seats.slice(game.hand ? 1 : 0)) {
      const had = isDeal ? 0 : (last.seats.find((each) => each.seat === seat)?.cards ?? cards);
      const count = !isDeal && !isBeaten && seat === taker ? 0 : Math.min(MOST_FLYING, cards - had);
      for (let n = 0; n < count; n++) fly(newBack(), stock, seats.get(seat), STAGGER * n);
    }
  }
}

/** For a card that was dropped and not played. @param {HTMLElement} face @param {() => void} then */
export function slideBack(face, then) {
  const from = face.style.translate;
  face.style.translate = "";
  if (isStill() || !face.isConnected) then();
  else face.animate({ translate: [from, "0 0"] }, TIMING).finished.then(then, then);
}

function isStill() {
  return stillness.matches || document.hidden;
}

/** The seat that laid `card`, if it is on the table. @param {Game} game @param {string} card */
function playerOf(game, card) {
  const laid = game.bout.find((each) => each.attack === card || each.defence === card);
  if (!laid) return undefined;
  return laid.attack === card
    ? (laid.thrower ?? -1)
    : game.seats.find((seat) => seat.defends)?.seat;
}

/** @param {HTMLElement} face @param {DOMRect | undefined} from @param {DOMRect} to @param {number} delay */
function arrive(face, from, to, delay) {
  if (!from || face.closest("[data-dragged]")) return;
  if (Math.hypot(...between(to, from)) < 3) return;
  // One that is still on its way is measured again, at the place where it will come to rest.
  const running = face.getAnimations();
  for (const animation of running) animation.cancel();
  const [across, down] = between(running.length ? boxOf(face) : to, from);
  const scale = [Math.min(1.3, from.height / to.height), 1];
  const frames = { translate: [`${across}px ${down}px`, "0 0"], scale };
  face.animate(frames, { ...TIMING, delay, fill: "backwards" });
}

/** For a card that goes out of sight. @param {HTMLElement} face @param {DOMRect | undefined} from @param {DOMRect | undefined} to @param {number} delay */
function fly(face, from, to, delay) {
  if (!from || !to) return;
  const [across, down] = between(from, to);
  face.removeAttribute("data-card");
  const place = { left: `${from.x}px`, top: `${from.y}px`, width: `${from.height / 1.4}px` };
  Object.assign(face.style, place);
  one("#flying")?.append(face);
  const frames = {
    translate: ["0 0", `${across}px ${down}px`],
    scale: [1, 0.5],
    opacity: [1, 1, 0.2],
  };
  const remove = () => face.remove();
  face.animate(frames, { ...TIMING, easing: "ease-in-out", delay }).finished.then(remove, remove);
}

function newBack() {
  const holder = document.createElement("div");
  patch(holder, [back]);
  return /** @type {HTMLElement} */ (holder.firstElementChild);
}

/** From centre to centre. @param {DOMRect} from @param {DOMRect} to */
function between(from, to) {
  return [
    to.x - from.x + (to.width - from.width) / 2,
    to.y - from.y + (to.height - from.height) / 2,
  ];
}

/** @param {string} selector */
function place(selector) {
  const element = one(selector);
  return element && boxOf(element);
}

/** @param {HTMLElement} element */
function boxOf(element) {
  return element.getBoundingClientRect();
}
