// The link to the program. The key is kept for this origin alone, so that a reload or another tab
// gets in, and is taken out of the address bar, where the rest of the room could read it.

/** @import { Received, Sent } from "./scene.js" */

/**
 * `lost` is called if the program stops without a parting.
 * @param {(message: Received) => void} receive
 * @param {() => void} lost
 * @returns {(message: Sent) => void}
 */
export function connect(receive, lost) {
  let tokens = [location.hash.slice(1), kept() ?? ""];
  let hasParted = false;
  let socket = open();
  addEventListener("hashchange", () => location.reload());

  function open() {
    const opening = new WebSocket(`ws://${location.host}/socket`);
    let wasLetIn = false;
    opening.onopen = () => opening.send(JSON.stringify({ tokens }));
    opening.onmessage = (event) => {
      /** @type {Received} */
      const message = JSON.parse(event.data);
      hasParted ||= "parting" in message;
      if ("key" in message) {
        [tokens, wasLetIn] = [[message.key], true];
        history.replaceState(null, "", kept(message.key) ? "/" : `/#${message.key}`);
      } else receive(message);
    };
    opening.onclose = () => {
      if (wasLetIn && !hasParted) socket = open();
      else if (!hasParted) lost();
    };
    return opening;
  }

  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
}

/** The stored key, which is first set if one is given. @param {string} [key] */
function kept(key) {
  try {
    if (key) localStorage.setItem("key", key);
    return localStorage.getItem("key");
  } catch {
    return null; // the browser forbids storage, so the key must stay in the address
  }
}
