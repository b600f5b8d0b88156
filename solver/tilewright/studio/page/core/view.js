// Views describe the page with `h`, and `mount` brings the document up to date with the least
// change, so that focus and a finger's drag survive. Strings only ever become text nodes.
//
// A child with a `key` keeps its element wherever it moves among its siblings. Any other child is
// known by where it was written, so a list that grows does not shift what comes after it.
// Fields are controlled: each drawing puts back their value, unless somebody is typing in them.

/** @typedef {Record<string, any>} Props */
/** @typedef {{ tag: string, props: Props, children: Child[] }} View */
/** @typedef {View | string | number | boolean | null | undefined | ReadonlyArray<any>} Child */
/** @typedef {{ view: View | string, node: ChildNode }} Drawn */

const SVG = "http://www.w3.org/2000/svg";
const FIELDS = new Set(["input", "select", "textarea"]);

/** @type {WeakMap<Element, Map<string, Drawn>>} */
const drawnIn = new WeakMap();
/** @type {WeakSet<EventTarget>} Fields with an entry that is not finished. */
const inUse = new WeakSet();
let draw = () => {};
let isDue = false;

/**
 * An element: `h("button.primary", { onclick }, "Solve")`. Falsy children, but for 0, are left out.
 * @param {string} selector
 * @param {Props | null} [props]
 * @param {Child[]} children
 * @returns {View}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props?.class].filter(Boolean).join(" ") || null;
  return { tag, props: { ...props, class: className }, children };
}

/**
 * @param {HTMLElement} root
 * @param {() => Child[]} describe
 */
export function mount(root, describe) {
  /** @param {Event} event */
  const begin = ({ target }) => target && inUse.add(target);
  /** @param {Event} event */
  const end = ({ target }) => target && inUse.delete(target) && redraw();
  root.addEventListener("input", begin, true);
  // These come after the field's own handler, which must still find what was entered.
  root.addEventListener("change", end);
  root.addEventListener("focusout", end);
  draw = () => keepingFocus(() => updateChildren(root, describe()));
  draw();
}

/** Draw once the code that is running has ended. Every event handler is followed by this. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => isDue && drawNow());
}

export function drawNow() {
  isDue = false;
  draw();
}

/**
 * If the control that a keyboard is on goes, or is disabled, the nearest one takes over.
 * @param {() => void} update
 */
function keepingFocus(update) {
  const focused = document.querySelector("button:focus-visible");
  const around = [];
  for (let at = focused?.parentElement; at; at = at.parentElement) around.push(at);
  update();
  const isKept = focused?.isConnected && !focused.matches(":disabled");
  if (isKept || ![focused, document.body].includes(document.activeElement)) return;
  const nearest = around
    .map((element) => element.isConnected && element.querySelector("button:enabled"))
    .find(Boolean);
  if (nearest instanceof HTMLElement) nearest.focus({ preventScroll: true });
}

/**
 * The children in order, each under a name that it keeps from one drawing to the next.
 * @param {ReadonlyArray<Child>} children
 * @param {Map<string, View | string>} named
 */
export function byIdentity(children, path = "", named = new Map()) {
  children.forEach((child, index) => {
    if (Array.isArray(child)) {
      byIdentity(child, `${path}${index}.`, named);
    } else if (child && typeof child === "object") {
      const view = /** @type {View} */ (child);
      const { key } = view.props;
      let name = `${view.tag} ${key === undefined ? path + index : `#${key}`}`;
      while (named.has(name)) name += "'";
      named.set(name, view);
    } else if (child || child === 0) {
      named.set(path + index, String(child));
    }
  });
  return named;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
function updateChildren(parent, children) {
  const wanted = byIdentity(children);
  const drawn = drawnIn.get(parent) ?? new Map();
  drawnIn.set(parent, drawn);
  for (const [name, { node }] of drawn) {
    if (wanted.has(name)) continue;
    drawn.delete(name);
    node.remove();
  }
  let next = parent.firstChild;
  for (const [name, view] of wanted) {
    const old = drawn.get(name);
    const node = old?.node ?? create(view, parent);
    if (view !== old?.view) update(node, old?.view, view);
    drawn.set(name, { view, node });
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {View | string} view
 * @param {Element} parent
 */
function create(view, parent) {
  if (typeof view === "string") return document.createTextNode("");
  if (view.tag === "svg" || parent.namespaceURI === SVG) {
    return document.createElementNS(SVG, view.tag);
  }
  const element = document.createElement(view.tag);
  if (view.props.autofocus) {
    queueMicrotask(() => {
      element.focus();
      if (element instanceof HTMLInputElement) element.select();
    });
  }
  return element;
}

/**
 * @param {any} node
 * @param {View | string | undefined} old
 * @param {View | string} view
 */
function update(node, old, view) {
  if (typeof view === "string") {
    node.data = view;
    return;
  }
  updateChildren(node, view.children);
  const before = typeof old === "object" ? old.props : {};
  const isField = FIELDS.has(view.tag);
  for (const name in { ...before, ...view.props }) {
    const isControlled = isField && (name === "value" || name === "checked");
    if (name === "key" || isControlled || before[name] === view.props[name]) continue;
    set(node, name, view.props[name]);
  }
  if (isField) control(node, view.props);
}

/**
 * @param {HTMLInputElement} field
 * @param {Props} props
 */
function control(field, { value, checked, oninput }) {
  if (inUse.has(field) && !oninput) return;
  if (value !== undefined && field.value !== String(value)) field.value = value;
  if (checked !== undefined) field.checked = checked;
}

/**
 * @param {any} element
 * @param {string} name
 * @param {any} value
 */
function set(element, name, value) {
  if (name.startsWith("on")) {
    element[name] = value ? (/** @type {Event} */ event) => void (value(event), redraw()) : null;
  } else if (name === "style") {
    element.style.cssText = value ?? "";
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}
