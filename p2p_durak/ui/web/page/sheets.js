// A sheet as a dialog: a menu, a form, a question or something to read.

import { gridTable, plotFigure } from "./charts.js";
import { all, flagged, h, one } from "./dom.js";
import { button, field, icon, toned } from "./parts.js";

/** @import { Offer, Scene, Sheet, Shown } from "./scene.js" */

// A form lists these first for a cursor's sake. With a pointer they belong at the foot.
const AT_FOOT = ["go", "close", "back"];
const FOREMOST = ["go", "sit", "close"];
/** By sheet, the offer that had the focus when another sheet came over it. @type {Map<string, string>} */
const leftAt = new Map();

/** The one on top, if it covers the page. @param {Shown} shown */
export function dialog(shown) {
  const { sheets, notice, place, words } = shown.scene;
  const sheet = sheets.at(-1);
  if (!sheet || sheet.is_inline) return [];
  const back = () => shown.send({ do: "back" });
  const rows = sheet.rows.filter((row) => !AT_FOOT.includes(row.id));
  const foot = [...sheet.rows.filter((row) => AT_FOOT.includes(row.id)), ...sheet.buttons];
  const props = {
    key: sheet.id,
    class: flagged({
      wide: sheet.grids.length || sheet.lines.length > 8,
      form: rows.some((row) => row.stays),
    }),
    "aria-labelledby": sheet.title ? "sheet-title" : "sheet-text",
    oncancel: (/** @type {Event} */ event) => event.preventDefault(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && back(),
    onpointerdown: (/** @type {Event} */ event) => event.target === event.currentTarget && back(),
  };
  const text = sheet.lines.map((line) => (line.text ? toned("p", line) : h("div.gap")));
  const closing = { type: "button", "aria-label": words.close, onclick: back };
  const heading = h(
    "div.heading",
    {},
    sheet.title && h("h2", { id: "sheet-title" }, sheet.title),
    place.alert && h("span.alert", {}, place.alert),
    h("button.round", closing, icon("cross")),
  );
  const content = h(
    "div.content",
    { tabindex: rows.length || sheet.typing ? null : 0 },
    h("div", { id: "sheet-text" }, text),
    sheet.plot && plotFigure(sheet.plot),
    sheet.grids.map(gridTable),
    rows.flatMap((row, place) => [
      row.group && row.group !== rows[place - 1]?.group && h("h3", {}, row.group),
      rowOf(shown, sheet, row),
    ]),
    sheet.typing && [field(shown, sheet.typing, words.ok), h("small", {}, sheet.typing.note)],
  );
  const go = foot.find((offer) => offer.id === "go");
  const buttons = foot.map((offer) => {
    return button(shown, offer, { class: flagged({ main: FOREMOST.includes(offer.id) }) });
  });
  const isEcho = rows.some((row) => row.note === go?.note);
  const below = h("div.foot", {}, h("small", {}, go?.why_not || (!isEcho && go?.note)), buttons);
  const told = notice !== place.notice && notice?.text !== place.notice?.text && notice;
  const live = h("div.announcements.unseen", { role: "log" });
  const parts = [heading, content, told && toned("p.notice", told), foot.length > 0 && below];
  return [h("dialog", props, h("div.sheet", {}, parts), live)];
}

/** Shows the dialog that has just been drawn, if it is new. @param {Scene} scene */
export function openDialog(scene) {
  const [sheet, box] = [scene.sheets.at(-1), one("dialog")];
  for (const id of leftAt.keys())
    if (!scene.sheets.some((each) => each.id === id)) leftAt.delete(id);
  if (!(sheet && box instanceof HTMLDialogElement) || box.open) return;
  box.showModal();
  const offers = all("[data-offer]", box);
  const first = leftAt.get(sheet.id) ?? (sheet.rows[0] ?? sheet.typing ?? sheet.buttons[0])?.id;
  offers.find((each) => each.dataset.offer === first)?.focus();
  box.addEventListener("focusin", ({ target }) => {
    leftAt.set(sheet.id, /** @type {HTMLElement} */ (target).dataset.offer ?? first);
  });
  const content = one("dialog .content");
  if (content && sheet.from_end) content.scrollTop = content.scrollHeight;
}

/** @param {Shown} shown @param {Sheet} sheet @param {Offer} row */
function rowOf(shown, sheet, row) {
  const note = row.why_not || row.note;
  const about = h("span.about", {}, h("span", {}, row.label), note && h("small", {}, note));
  const style = { key: row.id, class: `row ${flagged({ idle: row.is_idle })}` };
  if (row.choices.length && row.stays) {
    const options = row.choices.map((choice, place) => h("option", { value: place }, choice));
    const change = (/** @type {Event} */ event) => {
      shown.choose(row.id, /** @type {HTMLSelectElement} */ (event.target).selectedIndex);
    };
    // A value from the settings file may be none of the choices.
    const place = row.choices.indexOf(row.value);
    const odd = place < 0 && h("option", { value: place, disabled: "" }, row.value);
    const props = { "data-offer": row.id, "aria-label": row.label, value: place, onchange: change };
    return h("label", style, about, h("select", props, options, odd));
  }
  const key = sheet.id === "menu" && shown.scene.keys[row.id];
  const value = key ? h("kbd", { "aria-hidden": "true" }, key) : h("span.value", {}, row.value);
  return button(shown, row, style, about, value, !key && icon("next"));
}
