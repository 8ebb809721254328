// Draws each scene that the program sends. The page holds no rule of the game and no sentence:
// it lays a scene out, and sends back the id of the offer that is chosen.

import { announce, chime } from "./announce.js";
import { h, one, patch } from "./dom.js";
import { frame, parting } from "./frame.js";
import { followDrag, watchDrags } from "./game/drag.js";
import { game } from "./game/game.js";
import { animate, positions } from "./game/motion.js";
import { home } from "./home.js";
import { keepingFocus, placeFocus, watchKeys } from "./keys.js";
import { lobby } from "./lobby.js";
import { dialog, openDialog } from "./sheets.js";
import { connect } from "./socket.js";

/** @import { Received, Scene, Shown } from "./scene.js" */

const page = /** @type {HTMLElement} */ (one("#page"));
const root = document.documentElement;
/** @type {Shown | undefined} */
let shown;
let isFrameDue = false;

await Promise.all(["deck", "icons"].map(loadPictures));
const send = connect(receive, () => {
  if (!shown) return;
  const { words, resume } = shown.scene;
  end([words.stopped, words.how_to_resume], resume);
});
watchKeys(() => shown);
watchDrags(() => shown);
addEventListener("resize", () => shown && draw(shown));

/** @param {Received} message */
function receive(message) {
  if ("parting" in message) end(message.parting);
  if (!("scene" in message)) return;
  const [before, places] = [shown?.scene, isFrameDue ? undefined : positions()];
  const { scene, cues } = message;
  shown = {
    scene,
    send,
    offer: (id) => scene.offers.find((offer) => offer.id === id),
    choose: (id, value) => send({ do: "choose", id, value, moment: scene.moment }),
  };
  draw(shown);
  followDrag(shown);
  if (places) beforeNextFrame(before, places);
  announce(before, scene, cues);
  if (cues.includes(null)) chime();
}

/**
 * These need the page laid out, so they wait for that, once for however many scenes have come.
 * @param {Scene | undefined} before
 * @param {ReturnType<typeof positions>} places
 */
function beforeNextFrame(before, places) {
  isFrameDue = true;
  requestAnimationFrame(() => {
    isFrameDue = false;
    if (shown) placeFocus(before, shown.scene);
    if (shown) animate(before, shown.scene, places);
  });
}

/** @param {Shown} shown */
function draw(shown) {
  const { scene } = shown;
  // Setting either, even to what it is, restyles the whole page.
  if (root.lang !== scene.lang) root.lang = scene.lang;
  if (root.dataset.theme !== scene.theme) root.dataset.theme = scene.theme;
  root.classList.toggle("four-colour", scene.four_colour);
  document.title = title(scene);
  keepingFocus(() => patch(page, [frame(shown, body(shown)), ...dialog(shown)]));
  openDialog(scene);
}

/** @param {Shown} shown */
function body(shown) {
  const { body } = shown.scene.place;
  if (body.kind === "GameScene") return game(shown, body);
  if (body.kind === "LobbyScene") return lobby(shown, body);
  if (body.kind === "HomeScene") return home(shown, body);
  return h(
    "div.waiting",
    {},
    body.text && [h("div.spinner"), h("p", { role: "status" }, body.text)],
  );
}

/** What is awaited comes first, for a tab in the background. @param {Scene} scene */
function title({ place, words }) {
  const where = place.body.kind === "HomeScene" ? "" : place.title;
  return [place.alert && `● ${place.alert}`, where, words.durak].filter(Boolean).join(" · ");
}

/** @param {string[]} lines @param {string} [command] */
function end(lines, command) {
  const name = shown?.scene.words.durak ?? document.title;
  [shown, document.title] = [undefined, name];
  patch(page, [parting(name, lines, command)]);
}

/** Inlined, since not every browser draws a pattern from another file. @param {string} name */
async function loadPictures(name) {
  const text = await (await fetch(`pictures/${name}.svg`)).text();
  one("#pictures")?.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}
