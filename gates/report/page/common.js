// The five scripts are joined into one module, this one first. Text only ever enters the page as a text node.

/**
 * @typedef {{name: string, title?: string, kind: string, at: string, parked?: boolean, findings?: number[]}} Item
 * @typedef {{item: number, severity: string}} Gap
 * @typedef {{items?: number[], moreItems?: number, rest?: number[], leftOut?: boolean, gaps?: Gap[], moreGaps?: number}} Cell
 * @typedef {{item: number, cells: Cell[]}} Row
 * @typedef {{kind: string, check: string, audited: boolean}} Column
 * @typedef {{kind: string, columns: Column[], rows: Row[]}} Matrix
 * @typedef {{lanes: {title: string, members: number[]}[], items: Item[], links: [number, number][], matrices: Matrix[]}} ChainData
 * @typedef {(text: string) => boolean} Query Tests text that has been through `searchable`.
 * @typedef {{search: (query: Query | null) => void, print: (printing: boolean) => void}} View
 */

/** The most findings or rows that go to a printer. */
const MOST_PRINTED = 1000;

/** A sign for each weight of finding, so that colour is never the only clue. @type {Record<string, string>} */
const SIGNS = { block: "✗", warn: "!", manual: "?", waived: "~" };

/** @type {Record<string, string>} */
const WORDS = { block: "blocks", warn: "warning", manual: "to judge", waived: "waived" };

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} n */
const number = (n) => n.toLocaleString("en");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => void} act
 * @param {...(Node | string)} children
 */
function button(className, act, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", act);
  return made;
}

/** Keeps each ID in a text on one line. @param {string} text */
const unbroken = (text) => text.split(/(\b[A-Za-z]{1,12}(?:-[A-Z]{1,6})?-\d{1,8}\b\/?)/).flatMap((part, n) => (n % 2 ? [element("span", "id", part), element("wbr", "")] : [part]));

/** Drops case and accents, so that "dang nhap" finds "Đăng nhập". @param {string} text */
const searchable = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("đ", "d");

/** @param {string} typed @returns {Query | null} */
function parseQuery(typed) {
  const words = searchable(typed).split(/\s+/).filter(Boolean);
  return words.length ? (text) => words.every((word) => text.includes(word)) : null;
}

/**
 * Says how much of a list is on the page, and offers the rest.
 * @param {{count: HTMLElement, more: HTMLElement, noun: string}} list
 * @param {number} shown
 * @param {number} matching
 * @param {number} all
 */
function reportCount({ count, more, noun }, shown, matching, all) {
  const hidden = matching < all ? `; the search and filters hide ${number(all - matching)}` : "";
  count.textContent = shown < all ? `Showing ${number(shown)} of ${number(all)} ${noun}${hidden}.` : "";
  more.hidden = shown === matching;
  more.textContent = `Show more (${number(matching - shown)} left)`;
}

/** Makes one button the only stop for the Tab key among many. @param {HTMLElement} group @param {EventTarget | null} stop */
function restOn(group, stop) {
  group.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  if (stop instanceof HTMLElement) stop.tabIndex = 0;
}

/** @param {KeyboardEvent} event @param {Record<string, HTMLElement | null | undefined>} targets Where each key leads. */
function moveFocus(event, targets) {
  if (!(event.key in targets) || event.altKey || event.metaKey) return;
  event.preventDefault();
  targets[event.key]?.focus();
}

/** What the matrix and the picture both know of items. */
class Items {
  /** @param {Item[]} list @param {Findings | null} findings */
  constructor(list, findings) {
    this.list = list;
    this.findings = findings;
    /** @type {string[]} */
    this.texts = [];
  }

  /** The weight of an item's gravest finding, or "". @param {number} n */
  weight(n) {
    const first = this.list[n].findings?.[0];
    return first === undefined || !this.findings ? "" : this.findings.weight(first);
  }

  /** Goes to an item's finding of one check, by the address, so that Back returns. @param {number} n @param {string} check */
  openFinding(n, check) {
    const places = this.list[n].findings ?? [];
    location.hash = `finding-${places.find((place) => this.findings?.check(place) === check) ?? places[0]}`;
  }

  /** @param {number} n @param {Query} query */
  matches(n, query) {
    const { name, title = "", at } = this.list[n];
    return query((this.texts[n] ??= searchable(`${name} ${title} ${at}`)));
  }

  /** A button that names an item and carries the sign of its findings. @param {number} n @param {string} className @param {() => void} act */
  button(n, className, act) {
    const item = this.list[n];
    const weight = this.weight(n);
    const made = button(`${className} ${weight}`, act, element("span", "name", ...unbroken(`${SIGNS[weight] ?? ""} ${item.name}`.trim())));
    made.title = [item.name, item.title, item.parked ? "parked" : WORDS[weight]].filter(Boolean).join(" — ");
    made.setAttribute("aria-label", made.title);
    made.dataset.item = String(n);
    made.tabIndex = -1;
    return made;
  }
}
