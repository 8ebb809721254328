// Each scene is described afresh with `h`, and `patch` changes only what differs. So an element
// that stays keeps its focus, its scrolling and any animation. Text is only ever set as text.

/** @typedef {{tag: string, props: Record<string, any>, children: (Part | string)[]}} Part */
/** @typedef {Part | string | number | false | null | undefined} Child */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Part>} */
const drawn = new WeakMap();

/**
 * `tag` may have classes after dots. Of `props`, `key` tells siblings apart, `vars` are CSS
 * variables, `value` and each `on…` are properties, and the rest are attributes.
 * @param {string} tag
 * @param {Record<string, any>} props
 * @param {(Child | Child[])[]} children
 * @returns {Part}
 */
export function h(tag, props = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const kept = children.flat().filter((child) => child || child === 0);
  return {
    tag: name,
    props: { ...props, class: [...classes, props.class].filter(Boolean).join(" ") || null },
    children: kept.map((child) => (child && typeof child === "object" ? child : String(child))),
  };
}

/** The names whose values are true, for a `class`. @param {Record<string, unknown>} flags */
export function flagged(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/** @param {Element} parent @param {(Part | string)[]} parts */
export function patch(parent, parts) {
  const spare = new Set(parent.childNodes);
  const nodes = parts.map((part) => {
    let node;
    for (const each of spare)
      if (!node && identity(drawn.get(each)) === identity(part)) node = each;
    if (node) spare.delete(node);
    return node ?? create(parent, part);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, place) => {
    const [part, there] = [parts[place], parent.childNodes[place]];
    if (there !== node) parent.insertBefore(node, there ?? null);
    if (typeof part !== "string") update(/** @type {HTMLElement} */ (node), part);
    else if (node.nodeValue !== part) node.nodeValue = part;
  });
}

/** @param {string} selector @param {ParentNode} within */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @param {string} selector @returns {HTMLElement | undefined} */
export function one(selector) {
  return /** @type {HTMLElement | null} */ (document.querySelector(selector)) ?? undefined;
}

/** @param {Part | string | undefined} part */
function identity(part) {
  if (typeof part !== "object") return "";
  return `${part.tag} ${part.props.key ?? part.props.class?.split(" ")[0]}`;
}

/** @param {Element} parent @param {Part | string} part */
function create(parent, part) {
  if (typeof part === "string") return document.createTextNode("");
  const isSvg = part.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, part.tag) : document.createElement(part.tag);
}

/** @param {HTMLElement} element @param {Part} part */
function update(element, part) {
  const before = drawn.get(element);
  if (before === part) return;
  drawn.set(element, part);
  patch(element, part.children); // first, since a select's value must be one of its options
  for (const name of Object.keys({ ...before?.props, ...part.props })) {
    const value = part.props[name];
    if (name === "key" || value === before?.props[name]) continue;
    if (name === "vars") {
      for (const each in value) {
        if (value[each] !== before?.props.vars?.[each])
          element.style.setProperty(`--${each}`, value[each]);
      }
    } else if (name === "value" || name.startsWith("on")) Reflect.set(element, name, value ?? null);
    else if (value === null || value === undefined || value === false)
      element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}
