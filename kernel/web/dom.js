// Small helpers for making elements. Text always goes in as text.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
export function byId(id) {
	const element = document.getElementById(id);
	if (!element) throw new Error(`the page has no #${id}`);
	return element;
}

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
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
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
	fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * A sprite of sprites.html, sized like a letter.
 * @param {string} name
 * @param {string} [style] its class
 */
export const icon = (name, style = "") =>
	svg("svg", { class: `icon ${style}`, viewBox: "0 0 100 100", "aria-hidden": "true" }, svg("use", { href: `#${name}` }));

/** @param {number} earned of three */
export const stars = (earned) =>
	html(
		"span",
		{ class: "stars", role: "img", "aria-label": `${earned} of 3 stars` },
		...[0, 1, 2].map((i) => icon("star", i < earned ? "earned" : "")),
	);

/**
 * Sets text only if it differs, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
	if (byId(id).textContent !== text) byId(id).textContent = text;
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
