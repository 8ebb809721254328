// Small parts that several screens use.

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Banner, Line, Offer, Proposal, Shown } from "./scene.js" */

const letters = new Intl.Segmenter();

/** Whether a click was meant: a plain one of the main button, and no double. @param {MouseEvent} event */
export function isDeliberate(event) {
  return (
    event.button === 0 && event.detail < 2 && !(event.ctrlKey || event.metaKey || event.altKey)
  );
}

/**
 * A button that chooses `offer`. It stays focusable while it can't, and a click then says why.
 * @param {Shown} shown
 * @param {Offer} offer
 * @param {Record<string, unknown>} props
 * @param {(Child | Child[])[]} children
 */
export function button(shown, offer, props = {}, ...children) {
  const isOff = offer.why_not || shown.scene.unsettled.includes(offer.id);
  const isMove = ["card", "play", "answer"].includes(offer.kind);
  return h(
    "button",
    {
      key: offer.id,
      type: "button",
      "data-offer": offer.id,
      "aria-disabled": isOff ? "true" : null,
      onclick: (/** @type {MouseEvent} */ event) => {
        if (!isMove || isDeliberate(event)) shown.choose(offer.id);
      },
      ...props,
    },
    ...(children.length ? children : label(offer)),
  );
}

/** Cards are seen as signs, and heard by name. @param {Offer} offer */
function label({ label, spoken }) {
  if (label === spoken) return [label];
  return [h("span", { "aria-hidden": "true" }, suited(label)), h("span.unseen", {}, spoken)];
}

/** @param {Shown} shown @param {string} id @param {string} picture */
export function iconButton(shown, id, picture) {
  const offer = shown.offer(id);
  const named = { class: "round", "aria-label": offer?.label, title: offer?.label };
  return offer && button(shown, offer, named, icon(picture));
}

/** @param {string} name */
export function icon(name) {
  return h("svg.icon", { "aria-hidden": "true" }, h("use", { href: `#icon-${name}` }));
}

/** Text, with each card in it in its suit's colour. @param {string} text */
export function suited(text) {
  return text.split(/((?:10|[\p{Lu}\d])[♠♥♦♣])/u).map((piece, place) => {
    const suit = "SHDC"["♠♥♦♣".indexOf(piece.slice(-1))];
    return place % 2 ? h("span.named-card", { class: `suit-${suit}` }, piece) : piece;
  });
}

/** @param {string} tag @param {Line} line */
export function toned(tag, line) {
  return line.text && h(tag, { class: line.tone && `tone-${line.tone}` }, suited(line.text));
}

/** @param {Banner} banner */
export function bannerLine({ line, left }) {
  const countdown = left !== null && h("span.countdown", { vars: { left } });
  const said = h("p", { class: `is-${line.tone}` }, suited(line.text), countdown);
  return h("div.banner", {}, line.text && said);
}

/** @param {Proposal | null} proposal */
export function proposalNote(proposal) {
  if (!proposal) return null;
  const changes = proposal.changes.map((change) => h("li", {}, change));
  return h("div.note", {}, h("strong", {}, proposal.heading), h("ul", {}, changes));
}

/** A player's round mark, in their team's colour. @param {{name: string, team: string, has_cap: boolean}} player */
export function avatar({ name, team, has_cap }) {
  const [first] = letters.segment(name);
  const hue = [...name].reduce((sum, char) => sum * 31 + (char.codePointAt(0) ?? 0), 7) % 360;
  return h(
    "span.avatar",
    { "data-team": team || null, "aria-hidden": "true", vars: { hue: hue || 0 } },
    first?.segment.toUpperCase(),
    has_cap && h("img.cap", { src: "pictures/cap.svg", alt: "" }),
    team && h("span.team", {}, team),
  );
}

/** A line to type, which `offer` is given. @param {Shown} shown @param {Offer} offer @param {string} label */
export function field(shown, offer, label, props = {}) {
  const submit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (
      /** @type {HTMLFormElement} */ (event.target).elements[0]
    );
    shown.choose(offer.id, input.value);
    input.value = "";
    input.dispatchEvent(new Event("input"));
  };
  const input = h("input", {
    "data-offer": offer.id,
    "aria-label": offer.label,
    placeholder: offer.value || offer.label,
    value: offer.field?.text,
    maxlength: offer.field?.limit,
    autocomplete: "off",
    ...props,
  });
  return h("form.field", { key: offer.id, onsubmit: submit }, input, h("button.main", {}, label));
}
