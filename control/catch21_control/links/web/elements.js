// Builds the pages' elements. Text is only ever set as text, so a name can never become markup.

/** @type {Record<string, string>} */
export const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  fill(element, ...children);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Child[]} children those that are false, null or empty are left out
 */
export function fill(element, ...children) {
  element.textContent = "";
  for (const child of children) if (child) element.append(child);
}

/** @param {string} name such as 10H */
export function card(name) {
  const [rank, suit] = [name.slice(0, -1), name.slice(-1)];
  const face = make("span", `card suit-${suit}`, rank);
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", `${rank} of ${SUITS[suit]}`);
  return face;
}

/** @param {string[]} names */
export function slots(names) {
  return names.map((name) => make("span", "slot", card(name)));
}

/**
 * Shrinks the text until it fits its box: a name is never cut.
 * @param {HTMLElement} element
 */
export function shrinkToFit(element) {
  element.style.fontSize = "";
  let size = Number.parseFloat(getComputedStyle(element).fontSize);
  while (size > 8 && element.scrollHeight > element.clientHeight + 1) {
    size *= 0.92;
    element.style.fontSize = `${size}px`;
  }
}

/** @param {() => void} layOut called when the screen turns, and when the fonts have come */
export function onNewShape(layOut) {
  addEventListener("resize", layOut);
  document.fonts.addEventListener("loadingdone", layOut);
  document.fonts.ready.then(layOut);
}

/** Browsers offer this on HTTPS and localhost only, so on a studio's network it does nothing. */
export function stayAwake() {
  const request = () => {
    if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request().catch(() => {});
  };
  document.addEventListener("visibilitychange", request);
  request();
}
