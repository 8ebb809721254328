// The home page.

import { face } from "./cards.js";
import { h } from "./dom.js";
import { button, icon, toned } from "./parts.js";

/** @import { Home, NearbyTable, Offer, Shown } from "./scene.js" */

const FAN = ["6C", "JD", "QS", "KH", "AS"];
const FOREMOST = ["resume", "solo", "host"];
const WITH_ICON = [
  ...FOREMOST,
  "address",
  "learn",
  "stats",
  "games",
  "settings",
  "doctor",
  "leave",
];

/** @param {Shown} shown @param {Home} home */
export function home(shown, { tables, no_tables }) {
  const { scene } = shown;
  const offers = scene.offers.filter((each) => each.kind === "button" || each.id === "doctor");
  const entry = (/** @type {Offer} */ offer) => {
    const picture = WITH_ICON.includes(offer.id) && icon(offer.id);
    const style = { class: FOREMOST.includes(offer.id) ? "main foremost" : "" };
    return button(shown, offer, style, picture, h("span", {}, offer.label));
  };
  const fan = FAN.map((card, place) => h("div", { vars: { place } }, face(scene, card)));
  return h(
    "div.home",
    {},
    h(
      "div.hero.felt",
      {},
      h("div.fan", {}, fan),
      h("div", {}, h("h2", {}, scene.words.durak), h("p", {}, scene.words.motto)),
      h("p.promise", {}, icon("shield"), scene.words.promise),
    ),
    h("div.entries", {}, offers.map(entry)),
    h(
      "section.nearby.panel",
      { "aria-labelledby": "nearby" },
      h("h2", { id: "nearby" }, scene.words.nearby),
      tables.map((table) => nearby(shown, table)),
      !tables.length && h("div.none", {}, icon("doctor"), toned("p", no_tables)),
    ),
  );
}

/** @param {Shown} shown @param {NearbyTable} table */
function nearby(shown, table) {
  const offer = shown.offer(table.offer);
  const heading = h("span.heading", {}, h("strong", {}, table.name), toned("span", table.state));
  const details = [table.advice || table.players, table.terms].map((text) => h("small", {}, text));
  return offer && button(shown, offer, { class: "table-nearby" }, heading, details);
}
