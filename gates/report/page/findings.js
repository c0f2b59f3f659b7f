const FINDINGS_STEP = 50;

/** Filters and pages the findings, which are all in the page already. @implements {View} */
class Findings {
  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
    this.cards = /** @type {HTMLElement[]} */ ([...list.querySelectorAll(".finding")]);
    this.controls = byId("filters");
    this.counter = { count: byId("finding-count"), more: byId("more-findings"), noun: "findings" };
    this.matching = this.cards;
    this.limit = FINDINGS_STEP;
    /** @type {Query | null} */
    this.query = null;
    /** @type {string[]} */
    this.texts = [];
    /** The card that the address names. It is shown whatever the filters say. @type {HTMLElement | undefined} */
    this.pinned = undefined;

    this.controls.hidden = false;
    this.controls.addEventListener("change", () => this.search(this.query));
    this.counter.more.addEventListener("click", () => {
      const next = this.matching[this.limit];
      this.limit += FINDINGS_STEP;
      this.draw(this.limit);
      next.tabIndex = -1;
      next.focus();
    });
  }

  /** @param {number} n */
  weight(n) {
    return this.cards[n].dataset.weight ?? "";
  }

  /** @param {number} n */
  check(n) {
    return this.cards[n].dataset.check ?? "";
  }

  /** @param {number} n */
  summary(n) {
    return this.cards[n].querySelector(".observed")?.textContent ?? "";
  }

  /** The excerpt is left out, or an ID would find the findings of its neighbours. @param {number} n */
  text(n) {
    return (this.texts[n] ??= searchable(
      [...this.cards[n].querySelectorAll("h3, .observed, dd:not(:has(.command)), figcaption")].map((part) => part.textContent).join(" "),
    ));
  }

  /** @param {Query | null} query */
  search(query) {
    const weights = new Set([...this.controls.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value));
    const choices = [...this.controls.querySelectorAll("select")].filter((select) => select.value);
    /** @param {HTMLElement} card */
    const chosen = (card) =>
      choices.every(({ name, value }) => [...card.querySelectorAll(`[data-${name}]`)].some((part) => part.textContent === value));
    this.query = query;
    const found = this.cards.filter((card, n) => chosen(card) && (!query || query(this.text(n))));
    for (const box of this.controls.querySelectorAll("input")) {
      /** @type {HTMLElement} */ (box.nextElementSibling).textContent = number(found.filter((card) => card.dataset.weight === box.value).length);
    }
    this.matching = found.filter((card) => weights.has(card.dataset.weight ?? ""));
    this.limit = FINDINGS_STEP;
    this.pinned = undefined;
    this.draw(this.limit);
  }

  /** Shows the finding that the address names, if it names one. */
  follow() {
    this.pinned = this.cards.find((card) => `#${card.id}` === location.hash);
    this.draw(this.limit);
    if (!this.pinned) return;
    this.pinned.tabIndex = -1;
    this.pinned.scrollIntoView();
    this.pinned.focus({ preventScroll: true });
  }

  /** @param {boolean} printing */
  print(printing) {
    this.draw(printing ? MOST_PRINTED : this.limit);
  }

  /** @param {number} limit */
  draw(limit) {
    const shown = this.matching.slice(0, limit);
    const extra = this.pinned && !shown.includes(this.pinned) ? [this.pinned] : [];
    this.list.replaceChildren(...extra, ...shown);
    reportCount(this.counter, shown.length, this.matching.length, this.cards.length);
  }

  /** Makes the name on each finding about one item lead to that item. @param {Item[]} items @param {(item: number) => void} reveal */
  linkTo(items, reveal) {
    items.forEach((item, n) => {
      for (const place of item.findings ?? []) {
        const name = this.cards[place].querySelector("span.item");
        if (name?.textContent !== item.name) continue;
        const link = button("item", () => reveal(n), ...unbroken(item.name));
        link.title = "Show in the chain";
        name.replaceWith(link);
        if (item.title) link.after(" ", element("span", "title", item.title));
      }
    });
  }
}
