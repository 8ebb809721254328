// The keyboard: shortcuts, arrows along the hand, and where the focus goes when the table changes.

import { all, one } from "./dom.js";

/** @import { Scene, Shown } from "./scene.js" */

/** @type {Record<string, number>} */
const ALONG = { ArrowLeft: -1, ArrowRight: 1 };
/** @type {Record<string, string>} */
const IN_REPLAY = {
  ArrowLeft: "previous-step",
  ArrowRight: "next-step",
  ArrowUp: "previous-bout",
  ArrowDown: "next-bout",
};

let isPlacing = false; // the page is moving the focus, and not the player

/** @param {() => Shown | undefined} current */
export function watchKeys(current) {
  // Whoever is going through their cards, also with a screen reader, should not be hurried.
  addEventListener("focusin", ({ target }) => {
    const isOnCard = target instanceof Element && target.matches(".card");
    if (isOnCard && !isPlacing) current()?.send({ do: "touch" });
  });
  addEventListener("keydown", (event) => {
    const [shown, target] = [current(), /** @type {HTMLElement} */ (event.target)];
    if (!shown || event.ctrlKey || event.metaKey || event.altKey) return;
    // A key that is held down must not play the next card too.
    if (event.repeat && !(event.key in ALONG) && target.matches("button")) event.preventDefault();
    else if (!one("dialog[open]") && press(shown, event, target)) event.preventDefault();
  });
}

/** An element loses the focus when it is moved, as a card is by sorting. @param {() => void} draw */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  draw();
  if (focused instanceof HTMLElement && focused !== document.activeElement) place(focused);
}

/** @param {HTMLElement | undefined} element */
function place(element) {
  isPlacing = true;
  element?.focus({ preventScroll: true });
  isPlacing = false;
}

/**
 * Moves the focus to what the program suggests, unless the player has put it somewhere else.
 * @param {Scene | undefined} before
 * @param {Scene} scene
 */
export function placeFocus(before, scene) {
  const [was, now, focused] = [before?.place.body, scene.place.body, document.activeElement];
  const isLost = focused === document.body;
  const [sheet, sheetBefore] = [scene.sheets.at(-1), before?.sheets.at(-1)];
  if (sheet) {
    if (sheet.is_inline && (isLost || sheet.id !== sheetBefore?.id))
      one(".inline :is(input, button)")?.focus();
  } else if (
    now.kind === "GameScene" &&
    !now.timeline &&
    (isLost || focused?.closest(".hand, .actions"))
  ) {
    const isSameTurn = was?.kind === now.kind && was.turn === now.turn;
    // A card that lands must not move the focus off one that the player is about to play.
    const stays = isSameTurn && (was.first === now.first || focused?.matches(".card.lit"));
    const first = all("[data-offer]").find((each) => each.dataset.offer === now.first);
    const next = now.ending ? one(".actions .main") : one('.hand [tabindex="0"]');
    if (isLost || !stays) place(first ?? next);
  }
}

/** Whether the key did something. @param {Shown} shown @param {KeyboardEvent} event @param {HTMLElement} target */
function press(shown, event, target) {
  const { scene } = shown;
  if (event.key === "Escape") {
    if (scene.sheets.length) shown.send({ do: "back" });
    else if (target.matches("input")) target.blur();
    else if (shown.offer("take-back")) shown.choose("take-back");
    return false;
  }
  if (
    target.matches("input, select, .log") ||
    scene.sheets.at(-1)?.typing ||
    (event.repeat && !(event.key in ALONG))
  )
    return false;
  const stepping = shown.offer(IN_REPLAY[event.key]);
  if (!stepping && event.key.startsWith("Arrow")) return steer(event.key, target);
  // On a Cyrillic layout, the key in the same place.
  const letter = /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const offers = scene.offers.filter((each) => each.kind !== "play");
  const keyed = offers.find((each) => scene.keys[each.id.split(" ")[0]] === letter.toLowerCase());
  const chosen = stepping ?? keyed;
  if (chosen) shown.choose(chosen.id);
  return Boolean(chosen);
}

/** @param {string} key @param {HTMLElement} target */
function steer(key, target) {
  const [cards, buttons] = [all(".hand button"), all(".actions > button")];
  const row = buttons.includes(target) || !cards.length ? buttons : cards;
  let next = key === "ArrowDown" ? buttons[0] : one('.hand [tabindex="0"]');
  if (key in ALONG) next = row.at((row.indexOf(target) + ALONG[key]) % row.length);
  next?.focus();
  return Boolean(next);
}
