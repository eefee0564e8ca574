/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * Strings among the children become text, never markup.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Typed as an input, which has the properties of every control that the page uses.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLInputElement & HTMLDialogElement} */ (document.getElementById(id));
}

/**
 * @param {Element} select
 * @param {string[]} values
 * @param {string} chosen
 * @param {(value: string) => string} label
 */
export function offer(select, values, chosen, label = (value) => value) {
  select.replaceChildren(...values.map((value) => new Option(label(value), value, false, value === chosen)));
}

/**
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function listButton(action, ...children) {
  const button = html("button", { type: "button" }, ...children);
  button.addEventListener("click", action);
  return html("li", {}, button);
}

/**
 * Runs the action, and shows what went wrong if it fails.
 * @param {() => unknown} action
 */
export async function reporting(action, place = byId("error")) {
  place.textContent = "";
  try {
    await action();
  } catch (error) {
    place.textContent = error instanceof Error ? error.message : String(error);
  }
}
