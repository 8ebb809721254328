// Dragging a card, by mouse or by touch. The card's offer says which attacks it may be dropped on.

import { all, one } from "../dom.js";
import { slideBack } from "./motion.js";

/** @import { Offer, Shown } from "../scene.js" */

const SLACK = 8; // pixels that a click may wander
const PATIENCE = 500; // ms for which a dropped card lies where it fell, until the table answers

/** @type {{card: HTMLElement, pointer: number, x: number, y: number, isMoving: boolean} | undefined} */
let held;
let wasDragged = false;

/** @param {() => Shown | undefined} current */
export function watchDrags(current) {
  addEventListener("pointerdown", (event) => {
    const card = /** @type {Element} */ (event.target).closest(".hand [data-offer]");
    wasDragged = false;
    if (!(card instanceof HTMLElement) || event.button !== 0 || event.ctrlKey || !event.isPrimary)
      return;
    held = { card, pointer: event.pointerId, x: event.clientX, y: event.clientY, isMoving: false };
    current()?.send({ do: "touch" });
  });
  addEventListener("pointermove", (event) => {
    const shown = current();
    if (!shown || held?.pointer !== event.pointerId) return;
    const [across, down] = [event.clientX - held.x, event.clientY - held.y];
    if (!held.isMoving && Math.hypot(across, down) < SLACK) return;
    held.isMoving = wasDragged = true;
    held.card.dataset.dragged = "";
    faceOf(held.card).style.translate = `${across}px ${down}px`;
    followDrag(shown);
  });
  addEventListener("pointerup", (event) => {
    if (held?.pointer === event.pointerId) release(current(), event);
  });
  for (const kind of ["pointercancel", "blur", "contextmenu"])
    addEventListener(kind, () => release());
  addEventListener("keydown", (event) => event.key === "Escape" && release());
  // The click that ends a drag is not a second choice.
  const swallow = (/** @type {MouseEvent} */ event) =>
    wasDragged && event.detail && event.stopPropagation();
  addEventListener("click", swallow, { capture: true });
}

/** Lights the places where the card that is being dragged may go. @param {Shown} [shown] */
export function followDrag(shown) {
  if (held && !held.card.isConnected) held = undefined;
  const plays = shown && held?.isMoving ? playsOf(shown, held.card) : [];
  for (const pair of all(".pair")) {
    pair.toggleAttribute(
      "data-target",
      plays.some((play) => play.onto === pair.dataset.attack),
    );
  }
  one(".bout")?.toggleAttribute(
    "data-target",
    plays.some((play) => !play.onto),
  );
}

/** With no event, the drag is called off. @param {Shown} [shown] @param {PointerEvent} [event] */
function release(shown, event) {
  const card = held?.isMoving ? held.card : undefined;
  held = undefined;
  followDrag();
  if (!card) return;
  const id = shown && event && dropped(shown, card, event);
  if (id) shown.choose(id);
  const isRefused = !id || card.ariaDisabled === "true";
  setTimeout(
    () => {
      if (held?.card !== card) slideBack(faceOf(card), () => delete card.dataset.dragged);
    },
    isRefused ? 0 : PATIENCE,
  );
}

/** The id of the offer that a drop here chooses, if any. @param {Shown} shown @param {HTMLElement} card @param {PointerEvent} event */
function dropped(shown, card, { clientX: x, clientY: y }) {
  const plays = playsOf(shown, card);
  const isOver = (/** @type {HTMLElement} */ element) => {
    const box = element.getBoundingClientRect();
    return box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  };
  if (!all(".middle").some(isOver)) return undefined;
  const attack = all(".pair:not(.beaten)").find(isOver)?.dataset.attack;
  const aimed = plays.find((play) => play.onto === attack);
  // Dropped on an attack that it can't beat, it must not go and beat another.
  if (attack && !aimed && plays.some((play) => play.onto)) return undefined;
  return aimed?.id ?? card.dataset.offer;
}

/** @param {Shown} shown @param {HTMLElement} card @returns {Offer[]} */
function playsOf(shown, card) {
  const ids = shown.offer(card.dataset.offer ?? "")?.stands_for ?? [];
  return shown.scene.offers.filter((offer) => ids.includes(offer.id));
}

/** @param {HTMLElement} card */
function faceOf(card) {
  return /** @type {HTMLElement} */ (card.firstElementChild);
}
