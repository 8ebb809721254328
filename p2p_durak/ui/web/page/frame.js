// What surrounds every screen: the bar above it, and the log and chat beside a table.

import { h } from "./dom.js";
import { button, field, icon, iconButton, suited, toned } from "./parts.js";

/** @import { Part } from "./dom.js" */
/** @import { Line, Shown } from "./scene.js" */

/** @param {Shown} shown @param {Part} body */
export function frame(shown, body) {
  const { place, words, notice, sheets } = shown.scene;
  const log = "log" in place.body && place.body.log;
  const isChecked = place.body.kind === "GameScene" && place.body.is_checked;
  const isOnTable = place.body.kind === "GameScene" || place.body.kind === "LobbyScene";
  return h(
    "div.frame",
    { class: log && "with-log" },
    h(
      "header.bar",
      {},
      h("img", { src: "pictures/cap.svg", alt: "" }),
      h("h1", {}, place.title || words.durak),
      h("span.aside", {}, place.aside),
      isChecked && iconButton(shown, "proofs", "shield"),
      log && h("span.narrow-only", {}, iconButton(shown, "log", "log")),
      h("span.narrow-only", {}, iconButton(shown, "say", "chat")),
      iconButton(shown, "menu", "menu"),
    ),
    h(
      "main",
      {},
      body,
      !isOnTable && !sheets.length && notice && toned("p.notice", notice),
      typing(shown),
    ),
    log && side(shown, log),
  );
}

/** The last screen. @param {string} name @param {string[]} lines @param {string} [command] */
export function parting(name, lines, command) {
  // A table of results comes in columns, and the sentences around it don't.
  const said = lines.map((line) => h(/ {2}/.test(line) ? "pre" : "p", {}, line));
  return h(
    "main.parting",
    {},
    h("img", { src: "pictures/cap.svg", alt: "" }),
    h("h1", {}, name),
    h("div", { role: "alert" }, said, command && h("code", {}, command)),
  );
}

/** A line to type, outside the table so that it outlasts a change of screen. @param {Shown} shown */
function typing(shown) {
  const [sheet, { words }] = [shown.scene.sheets.at(-1), shown.scene];
  if (!(sheet?.is_inline && sheet.typing)) return null;
  const closing = {
    type: "button",
    "aria-label": words.close,
    onclick: () => shown.send({ do: "back" }),
  };
  return h(
    "div.typing.inline.panel",
    {},
    field(shown, sheet.typing, words.send),
    h("button.round", closing, icon("cross")),
  );
}

/** @param {Shown} shown @param {Line[]} log */
function side(shown, log) {
  const { words } = shown.scene;
  const [say, phrases] = [shown.offer("say"), shown.offer("phrases")];
  const lines = log.filter((line) => line.tone !== "routine");
  const told = lines.map((line) => h("p", { class: `tone-${line.tone}` }, suited(line.text)));
  const tell = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    shown.send({ do: "typing", is_typing: event.type !== "blur" && input.value !== "" });
  };
  const scrolling = { tabindex: 0, role: "region", "aria-label": words.log };
  return h(
    "aside.side",
    {},
    h("h2", {}, words.log),
    h("div.log", scrolling, h("div", {}, told)),
    phrases && button(shown, phrases, { class: "quiet" }),
    say && field(shown, say, words.send, { oninput: tell, onblur: tell, onfocus: tell }),
  );
}
