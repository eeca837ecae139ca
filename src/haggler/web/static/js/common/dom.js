// Builds elements. Strings only ever become text nodes, so nothing that a user types is markup.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked", "selected"]);

/** `el("button.primary", {onclick}, "Send")`. Attributes are optional, and false ones are left out. */
export function el(selector, ...rest) {
  return build((tag) => document.createElement(tag), selector, rest);
}

export function svg(selector, ...rest) {
  return build((tag) => document.createElementNS(SVG, tag), selector, rest);
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const node = create(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  classes.filter(Boolean).forEach((name) => node.classList.add(name));
  fill(node, rest);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(node.style, value);
    else if (PROPERTIES.has(name)) node[name] = value;
    else node.setAttribute(name, value === true ? "" : value);
  }
  return node;
}

/** Replaces the children. A control with a `data-focus` name gets the focus back if it had it. */
export function fill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.focus;
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (focused) node.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus();
  return node;
}

/** Redraws only when `shown` has changed, so that a live page keeps its focus and selection. */
export function redraw(node, shown, draw) {
  const signature = JSON.stringify(shown);
  if (drawn.get(node) === signature) return;
  drawn.set(node, signature);
  fill(node, draw());
}

const drawn = new WeakMap();

let made = 0;

export function uniqueId() {
  return `id-${++made}`;
}
