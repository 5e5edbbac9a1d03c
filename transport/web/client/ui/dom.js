// Names and reasons are other people's words, so text is only ever set as text.

/** Marks a string as a style sheet, for editors and Prettier. */
export const css = String.raw;

/**
 * Adds an element to a parent.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {ParentNode} parent
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function append(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** @type {(parent: ParentNode, tag: string, attributes?: Record<string, string>) => SVGElement} */
export function appendSvg(parent, tag, attributes = {}) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

/**
 * Adds an icon, and returns its path.
 * @type {(parent: ParentNode, outline: string) => SVGElement} outline is in a square of 24.
 */
export function appendIcon(parent, outline) {
  return appendSvg(appendSvg(parent, 'svg', { viewBox: '0 0 24 24' }), 'path', { d: outline });
}

/**
 * Leaves text that is right alone, so that it can be called each frame at no cost in layout.
 * @type {(element: Element, text: string) => void}
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
