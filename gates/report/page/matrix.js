const ROWS_STEP = 50;

/** Draws the rows and gaps that the program worked out. @implements {View} */
class MatrixView {
  /** @param {Matrix[]} matrices @param {Items} items @param {(item: number) => void} reveal */
  constructor(matrices, items, reveal) {
    this.matrices = matrices;
    this.items = items;
    this.reveal = reveal;
    this.table = byId("matrix-table");
    this.kind = /** @type {HTMLSelectElement} */ (byId("matrix-kind"));
    this.gapsOnly = /** @type {HTMLInputElement} */ (byId("gaps-only"));
    this.counter = { count: byId("matrix-count"), more: byId("more-rows"), noun: "rows" };
    this.limit = ROWS_STEP;
    /** @type {Row[]} */
    this.matching = [];
    /** @type {Query | null} */
    this.query = null;

    for (const { kind, rows } of matrices) {
      const gaps = rows.filter(hasGap).length;
      this.kind.add(new Option(`${kind} (${number(rows.length)}${gaps ? `, ${number(gaps)} with a gap` : ""})`, kind));
    }
    const controls = byId("matrix-controls");
    controls.hidden = false;
    controls.addEventListener("change", () => this.search(this.query));
    this.counter.more.addEventListener("click", () => {
      this.limit += ROWS_STEP;
      this.draw(this.limit);
      this.table.querySelectorAll("tbody tr")[this.limit - ROWS_STEP].querySelector("button")?.focus();
    });
    this.table.addEventListener("focusin", (event) => restOn(this.table, event.target));
    this.table.addEventListener("keydown", (event) => this.move(event));
  }

  get matrix() {
    return this.matrices[this.kind.selectedIndex];
  }

  /** @param {Query | null} query */
  search(query) {
    /** @param {Row} row */
    const named = (row) => [row.item, ...row.cells.flatMap((cell) => [...(cell.items ?? []), ...(cell.rest ?? []), ...(cell.gaps ?? []).map((gap) => gap.item)])];
    this.query = query;
    this.matching = this.matrix.rows.filter(
      (row) => (!this.gapsOnly.checked || hasGap(row)) && (!query || named(row).some((n) => this.items.matches(n, query))),
    );
    this.limit = ROWS_STEP;
    this.draw(this.limit);
  }

  /** @param {boolean} printing */
  print(printing) {
    this.draw(printing ? MOST_PRINTED : this.limit);
  }

  /** @param {number} limit */
  draw(limit) {
    const { kind, columns, rows } = this.matrix;
    const shown = this.matching.slice(0, limit);
    const heads = [element("th", "", kind), ...columns.map(columnHead)];
    for (const head of heads) head.scope = "col";
    this.table.replaceChildren(element("thead", "", element("tr", "", ...heads)), element("tbody", "", ...shown.map((row) => this.row(row))));
    restOn(this.table, this.table.querySelector("button"));
    reportCount(this.counter, shown.length, this.matching.length, rows.length);
  }

  /** @param {Row} row */
  row(row) {
    const head = element("th", "", this.chip(row.item), element("small", "", this.items.list[row.item].title ?? ""));
    head.scope = "row";
    return element("tr", "", head, ...row.cells.map((cell, n) => this.cell(row, cell, this.matrix.columns[n])));
  }

  /** @param {Row} row @param {Cell} cell @param {Column} column */
  cell(row, { items = [], rest = [], leftOut, gaps = [], moreGaps }, column) {
    const made = element("td", column.audited ? (gaps[0]?.severity ?? (leftOut ? "unaudited" : "")) : "unaudited");
    for (const { item, severity } of gaps) {
      const word = severity === "block" || severity === "warn" ? "gap" : WORDS[severity];
      const text = item === row.item ? word : `${word}: ${this.items.list[item].name}`;
      const gap = button(`gap ${severity}`, () => this.items.openFinding(item, column.check), ...unbroken(`${SIGNS[severity]} ${text}`));
      gap.tabIndex = -1;
      made.append(gap);
    }
    if (moreGaps) made.append(element("small", "", `and ${number(moreGaps)} more with a finding`));
    const { query } = this;
    const sought = query ? rest.filter((n) => this.items.matches(n, query)).slice(0, items.length) : [];
    made.append(...[...items, ...sought].map((n) => this.chip(n)));
    if (rest.length > sought.length) made.append(element("small", "", `and ${number(rest.length - sought.length)} more`));
    if (column.audited && leftOut) made.append(element("small", "", "not audited"));
    if (!made.firstChild) made.append(element("span", "quiet", "—"));
    return made;
  }

  /** @param {number} n */
  chip(n) {
    return this.items.button(n, "chip", () => this.reveal(n));
  }

  /** @param {KeyboardEvent} event */
  move(event) {
    const from = /** @type {HTMLButtonElement} */ (event.target);
    const row = /** @type {HTMLElement} */ (from.closest("tr"));
    const inRow = [...row.querySelectorAll("button")];
    moveFocus(event, {
      ArrowLeft: inRow[inRow.indexOf(from) - 1],
      ArrowRight: inRow[inRow.indexOf(from) + 1],
      ArrowUp: row.previousElementSibling?.querySelector("button"),
      ArrowDown: row.nextElementSibling?.querySelector("button"),
    });
  }
}

/** @param {Row} row */
function hasGap(row) {
  return row.cells.some((cell) => cell.gaps);
}

/** @param {Column} column */
function columnHead({ kind, check, audited }) {
  const state = audited ? check : check ? "not audited" : "links only";
  return element("th", audited ? "" : "unaudited", kind, element("small", "", state));
}
