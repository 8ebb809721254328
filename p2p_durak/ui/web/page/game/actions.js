// The row of buttons at the foot of a table, and the notice above its banner.

import { flagged, h } from "../dom.js";
import { button, suited } from "../parts.js";

/** @import { Offer, Shown } from "../scene.js" */

const MOST_SETS = 2; // with buttons in sight

/** @param {Shown} shown */
export function actions(shown) {
  const { offers, sheets } = shown.scene;
  const sheet = sheets.at(-1);
  if (sheet?.is_inline && !sheet.typing) {
    const answers = sheet.buttons.map((each) =>
      button(shown, each, { class: flagged({ main: each.held.length }) }),
    );
    const group = { key: "inline", role: "group", "aria-label": sheet.title };
    return h("div.actions.inline", group, h("strong", {}, suited(sheet.title)), answers);
  }
  const sets = offers.filter((each) => each.kind !== "card" && each.held.length > 1);
  const listed = sets.filter((each) => each.kind === "answer").slice(0, MOST_SETS);
  const hidden = sets.filter((each) => !listed.includes(each));
  const inSight = offers.filter((each) => {
    return (["answer", "button"].includes(each.kind) || isAid(each)) && !hidden.includes(each);
  });
  return h(
    "div.actions",
    {},
    inSight.map((each) => button(shown, each, { class: flagged({ main: isMain(each) }) })),
    several(shown, hidden),
  );
}

/** @param {Shown} shown */
export function notice({ scene: { notice, sheets } }) {
  const isCovered = sheets.some((sheet) => !sheet.is_inline);
  const props = { key: notice?.text.replace(/\d/g, ""), class: `is-${notice?.tone}` };
  return notice && !isCovered && h("p.notice", props, suited(notice.text));
}

/** There is room here for what the full screen keeps in its menu. @param {Offer} offer */
function isAid(offer) {
  return ["hint", "undo", "open-hands"].includes(offer.id);
}

/** @param {Offer} offer */
function isMain(offer) {
  return offer.kind === "answer" && !offer.held.length && !["stop", "again"].includes(offer.id);
}

/** Sets of cards that have no button of their own. @param {Shown} shown @param {Offer[]} sets */
function several(shown, sets) {
  const { words } = shown.scene;
  if (!sets.length) return [];
  const list = sets.map((each) => button(shown, each));
  return [
    h("button", { key: "several", type: "button", popovertarget: "several" }, words.several),
    h("div.several", { id: "several", popover: "auto" }, list),
  ];
}
