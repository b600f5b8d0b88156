// Views describe the page with `h`, and `mount` brings the document up to date with the least
// change, so that focus and a finger's drag survive. Strings only ever become text nodes.

const SVG = "http://www.w3.org/2000/svg";

/** An element: `h("button.primary", { onclick }, "Solve")`. Falsy children are left out. */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props?.class].filter(Boolean).join(" ") || null;
  return { tag, props: { ...props, class: className }, children: children.flat(3) };
}

let drawNow = () => {};
let isDue = false;

export function mount(root, view) {
  let shown = [];
  drawNow = () => {
    const next = view();
    keepingFocus(() => updateChildren(root, shown, next));
    shown = next;
  };
  drawNow();
}

/** If the control that a keyboard is on goes, or is disabled, the nearest one takes over. */
function keepingFocus(update) {
  const focused = document.querySelector("button:focus-visible");
  const around = [];
  for (let at = focused?.parentElement; at; at = at.parentElement) around.push(at);
  update();
  const isKept = focused?.isConnected && !focused.disabled;
  if (isKept || ![focused, document.body].includes(document.activeElement)) return;
  around
    .map((element) => element.isConnected && element.querySelector("button:enabled"))
    .find(Boolean)
    ?.focus({ preventScroll: true });
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    drawNow();
  });
}

const isElement = (node) => Boolean(node?.tag);
const textOf = (node) => (node || node === 0 ? String(node) : "");

function updateChildren(parent, before, after) {
  let element = parent.firstChild;
  after.forEach((node, index) => {
    const [old, next] = [before[index], element?.nextSibling];
    if (!element) parent.append(create(node, parent));
    else if (!isAlike(old, node)) element.replaceWith(create(node, parent));
    else if (old !== node) update(element, old, node);
    element = next;
  });
  for (let spare = before.length - after.length; spare > 0; spare--) parent.lastChild.remove();
}

function isAlike(old, node) {
  return old?.tag === node?.tag && old?.props?.key === node?.props?.key;
}

function create(node, parent) {
  if (!isElement(node)) return document.createTextNode(textOf(node));
  const isSvg = node.tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg
    ? document.createElementNS(SVG, node.tag)
    : document.createElement(node.tag);
  update(element, { props: {}, children: [] }, node);
  if (node.props.autofocus) queueMicrotask(() => (element.focus(), element.select?.()));
  return element;
}

function update(element, old, node) {
  if (!isElement(node)) {
    element.data = textOf(node);
    return;
  }
  updateChildren(element, old.children, node.children);
  for (const name in old.props) {
    if (!(name in node.props)) set(element, name, null);
  }
  for (const name in node.props) {
    if (name !== "key" && old.props[name] !== node.props[name])
      set(element, name, node.props[name]);
  }
}

function set(element, name, value) {
  if (name.startsWith("on")) {
    element[name] = value ? (event) => void (value(event), redraw()) : null;
  } else if (name === "style") {
    element.style.cssText = value ?? "";
  } else if (
    name === "checked" ||
    (name === "value" && element.matches("input, select, textarea"))
  ) {
    if (element[name] !== value) element[name] = value;
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}
