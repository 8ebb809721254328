// A replay's controls. The marks along the slider are the bouts and the review's remarks.

import { h } from "../dom.js";
import { button, iconButton } from "../parts.js";

/** @import { Shown, Timeline } from "../scene.js" */

const STEPS = [
  "first-step",
  "previous-bout",
  "previous-step",
  "next-step",
  "next-bout",
  "last-step",
];

/** @param {Shown} shown @param {Timeline} timeline */
export function timeline(shown, { at, steps, bouts, remarks }) {
  const mark = (/** @type {string} */ tag) => (/** @type {number} */ step) => {
    return h(tag, { vars: { share: step / Math.max(1, steps - 1) } });
  };
  const slider = h("input", {
    type: "range",
    min: 0,
    max: steps - 1,
    value: at,
    "data-offer": "step",
    "aria-label": shown.offer("step")?.label,
    oninput: (/** @type {Event} */ event) => {
      shown.choose("step", /** @type {HTMLInputElement} */ (event.target).valueAsNumber);
    },
  });
  const others = shown.scene.offers.filter(
    (each) => each.kind === "button" && !STEPS.includes(each.id),
  );
  return h(
    "div.timeline",
    {},
    h("div.track", {}, bouts.map(mark("i.bout-mark")), remarks.map(mark("i.remark")), slider),
    h(
      "div.actions",
      {},
      h(
        "span.steps",
        {},
        STEPS.map((id) => iconButton(shown, id, id)),
      ),
      others.map((each) => button(shown, each, { class: each.id === "review" ? "main" : "" })),
    ),
  );
}
