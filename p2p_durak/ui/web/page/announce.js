// What is heard: lines for a screen reader, and the bell.

import { one } from "./dom.js";

/** @import { Scene } from "./scene.js" */

const KEPT = 20;
/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only once the player has pressed something.
for (const kind of ["pointerup", "keydown"]) {
  addEventListener(kind, () => setTimeout(wake), { capture: true });
}

/** @param {Scene | undefined} before @param {Scene} scene @param {(string | null)[]} cues */
export function announce(before, scene, cues) {
  const [was, now] = [before && asked(before), asked(scene)];
  const [notice, noticeBefore] = [scene, before].map((each) => each?.place.notice?.text);
  // A notice whose seconds tick is still the same notice.
  const isNew = notice?.replace(/\d/g, "") !== noticeBefore?.replace(/\d/g, "");
  const lines = [...cues, isNew && notice, now.topic !== was?.topic && now.line].filter(Boolean);
  const dialog = one("dialog[open] .announcements"); // all else is silenced under a dialog
  const region = dialog ?? one("#announcements");
  for (const line of lines) {
    region?.append(Object.assign(document.createElement("p"), { textContent: line }));
    if (region && region.childElementCount > KEPT) region.firstElementChild?.remove();
  }
}

/** Two soft notes. */
export function chime() {
  if (!audio) return;
  for (const [place, pitch] of [659, 880].entries()) {
    const start = audio.currentTime + place * 0.12;
    const [note, volume] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.07, start).exponentialRampToValueAtTime(0.0001, start + 0.5);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  }
}

function wake() {
  audio ??= new AudioContext();
}

/** The banner, with a topic that stays the same while only its seconds change. @param {Scene} scene */
function asked({ place: { body } }) {
  if (body.kind === "LobbyScene") return { topic: body.banner.topic, line: body.banner.line.text };
  if (body.kind !== "GameScene") return { topic: "", line: "" };
  const isNews = body.is_deciding || body.banner.topic;
  const topic = [body.banner.topic, body.is_deciding && [body.turn, body.bout.length]].join();
  return { topic, line: isNews ? `${body.spoken} ${body.timeline ? body.coach : ""}` : "" };
}
