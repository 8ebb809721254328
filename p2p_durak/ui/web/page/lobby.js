// The lobby: the seats of the next game, around a table.

import { flagged, h } from "./dom.js";
import { actions, notice } from "./game/actions.js";
import { avatar, bannerLine, button, icon, proposalNote, toned } from "./parts.js";

/** @import { Lobby, LobbySeat, Shown } from "./scene.js" */

/** @param {Shown} shown @param {Lobby} lobby */
export function lobby(shown, lobby) {
  const { words } = shown.scene;
  const empty = h("li.empty", {}, h("span.avatar"), h("span", {}, words.empty_seat));
  const seats = lobby.seats.map((each) => h("li", { key: each.offer }, seat(shown, each)));
  return h(
    "div.lobby.felt",
    {},
    h("div.terms", {}, h("h2", {}, lobby.terms), h("p", {}, lobby.address)),
    lobby.capacity > 0 &&
      h(
        "ol.chairs",
        { "aria-label": words.players },
        seats,
        Array(lobby.capacity - seats.length).fill(empty),
      ),
    h(
      "div.footnotes",
      {},
      lobby.footnotes.map((line) => toned("p", line)),
    ),
    proposalNote(lobby.proposal),
    notice(shown),
    bannerLine(lobby.banner),
    actions(shown),
  );
}

/** @param {Shown} shown @param {LobbySeat} seat */
function seat(shown, seat) {
  const [offer, { words }] = [shown.offer(seat.offer), shown.scene];
  const about = [
    avatar(seat),
    h("strong", {}, seat.name),
    h("small", {}, [seat.is_me && words.you, seat.level, seat.score].filter(Boolean).join(" · ")),
    toned("small", seat.notes),
    h("span.readiness", {}, seat.is_ready && icon("tick"), toned("span", seat.readiness)),
  ];
  const style = { class: `chair ${flagged({ own: seat.is_me })}` };
  return offer ? button(shown, offer, style, about) : h("div", style, about);
}
