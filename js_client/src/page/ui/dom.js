/** Builds the page's elements. Strings always become text nodes, so a name is never read as markup. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event of that name; false and nil are left out.
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children, skipping the absent ones.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @param {string} id An element of index.html. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

let idsMade = 0;

/** An id that ties a label to its control. */
export function uniqueId() {
  return `id-${++idsMade}`;
}

/**
 * A live list that draws an item again only when its data has changed. The GM's half-typed answer, open
 * details and keyboard focus therefore outlive a hit that arrives from elsewhere.
 * @template Item
 * @param {HTMLElement} container
 * @param {(item: Item) => string | number} keyOf
 * @param {(item: Item) => HTMLElement} draw Controls that should keep the focus carry `data-focus`.
 * @returns {(items: Item[]) => void}
 */
export function liveList(container, keyOf, draw) {
  /** @type {Map<string | number, {data: string, element: HTMLElement}>} */
  let rows = new Map();
  container.tabIndex = -1;

  return (items) => {
    const focused = document.activeElement;
    const focusedKey = [...rows].find(([, row]) => row.element.contains(focused))?.[0];
    const before = rows;
    rows = new Map();
    for (const item of items) {
      const data = JSON.stringify(item);
      const row = before.get(keyOf(item));
      rows.set(keyOf(item), row?.data === data ? row : { data, element: draw(item) });
    }
    for (const [key, row] of before) if (rows.get(key) !== row) row.element.remove();
    [...rows.values()].forEach(({ element }, index) => {
      const inPlace = container.children[index] ?? null;
      if (inPlace !== element) container.insertBefore(element, inPlace);
    });

    if (focusedKey === undefined || document.activeElement === focused) return;
    const name = focused?.getAttribute("data-focus");
    const twin = rows.get(focusedKey)?.element.querySelector(`[data-focus="${name}"]`);
    (twin instanceof HTMLElement ? twin : container).focus({ preventScroll: true });
  };
}
