const LANE_STEP = 20;
const MOST_FINDINGS_QUOTED = 3;

/** The picture: a lane for each stage, and a wire for each link between the items shown. @implements {View} */
class ChainView {
  /** @param {ChainData} data @param {Items} items */
  constructor(data, items) {
    this.items = items;
    this.ups = data.items.map(() => /** @type {number[]} */ ([]));
    this.downs = data.items.map(() => /** @type {number[]} */ ([]));
    for (const [from, to] of data.links) {
      this.ups[from].push(to);
      this.downs[to].push(from);
    }
    this.lanes = data.lanes.map((lane) => ({ ...lane, limit: LANE_STEP }));
    this.box = byId("lanes");
    this.chosen = -1;
    /** Whether each lit item is "above", "below" or "chosen". @type {Map<number, string>} */
    this.lit = new Map();
    /** @type {Map<number, HTMLElement>} */
    this.nodes = new Map();
    /** @type {Query | null} */
    this.query = null;

    this.box.addEventListener("keydown", (event) => this.move(event));
    this.box.addEventListener("focusin", (event) => restOn(this.box, event.target));
    // The first click of a double click reorders the lane, so the second would land on another item.
    for (const type of /** @type {const} */ (["mousedown", "click"])) this.box.addEventListener(type, ignoreRepeat, { capture: true });
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.chosen >= 0 && this.choose(-1));
    new ResizeObserver(() => this.wire()).observe(this.box);
  }

  /** @param {Query | null} query */
  search(query) {
    this.query = query;
    this.choose(-1);
  }

  print() {}

  /** Chooses an item from elsewhere on the page. @param {number} n */
  reveal(n) {
    this.choose(n);
    byId("chain").scrollIntoView();
    this.nodes.get(n)?.focus();
  }

  /** @param {number} n The item, or -1 for none. */
  choose(n) {
    const focused = this.box.contains(document.activeElement) ? Number(/** @type {HTMLElement} */ (document.activeElement).dataset.item) : null;
    this.chosen = n;
    this.lit = new Map();
    if (n >= 0) {
      this.lit.set(n, "chosen");
      this.light(this.ups, "above");
      this.light(this.downs, "below");
    }
    for (const lane of this.lanes) lane.limit = LANE_STEP;
    this.describe();
    this.draw();
    if (focused !== null) (this.nodes.get(n) ?? this.nodes.get(focused) ?? this.box.querySelector("button"))?.focus();
  }

  /** @param {number[][]} neighbours @param {string} side */
  light(neighbours, side) {
    /** @param {number} n */
    const isFeature = (n) => this.items.list[n].kind === "Feature";
    const queue = [this.chosen];
    for (const from of queue) {
      for (const to of neighbours[from]) {
        // As in the trace command, a walk ends at a Feature that it meets: its other criteria are not those of this FR.
        const ended = isFeature(from) && from !== this.chosen && !(isFeature(this.chosen) && isFeature(to));
        if (ended || this.lit.has(to)) continue;
        this.lit.set(to, side);
        queue.push(to);
      }
    }
  }

  describe() {
    const panel = byId("chosen");
    if (this.chosen < 0) return panel.replaceChildren(element("p", "quiet", "No item is chosen."));
    const { name, title = "", kind, at, parked, findings = [] } = this.items.list[this.chosen];
    /** @param {string} side */
    const count = (side) => element("b", side, `${number([...this.lit.values()].filter((one) => one === side).length)} ${side}`);
    panel.replaceChildren(
      element("p", "", element("strong", "", name), ` ${title}`),
      element("p", "quiet", `${kind}${parked ? ", parked" : ""} · `, element("code", "", at), " · ", count("above"), " · ", count("below")),
    );
    for (const place of findings.slice(0, MOST_FINDINGS_QUOTED)) {
      const weight = this.items.findings?.weight(place) ?? "";
      panel.append(element("p", weight, element("span", "badge", WORDS[weight]), ` ${this.items.findings?.summary(place)}`));
    }
    if (findings.length > MOST_FINDINGS_QUOTED) panel.append(element("p", "quiet", `and ${number(findings.length - MOST_FINDINGS_QUOTED)} more`));
  }

  draw() {
    this.nodes.clear();
    this.box.replaceChildren(...this.lanes.map((lane, n) => this.lane(lane, n)));
    this.box.classList.toggle("choosing", this.chosen >= 0);
    restOn(this.box, this.nodes.get(this.chosen) ?? this.box.querySelector("button"));
    this.wire();
  }

  /** @param {{title: string, members: number[], limit: number}} lane @param {number} place */
  lane(lane, place) {
    const { query } = this;
    let members = query ? lane.members.filter((n) => this.lit.has(n) || this.items.matches(n, query)) : lane.members;
    if (this.chosen >= 0 || members.length > LANE_STEP) {
      // What is lit gathers at the top, and then what has findings, so that neither is cut or out of sight.
      /** @param {number} n */
      const rank = (n) => (n === this.chosen ? 0 : this.lit.has(n) ? 1 : 3) + (this.items.weight(n) ? 0 : 0.5);
      members = members.toSorted((a, b) => rank(a) - rank(b));
    }
    const made = element("div", "lane", element("h3", "", lane.title, " ", element("small", "", number(members.length))));
    made.append(...members.slice(0, lane.limit).map((n) => this.node(n)));
    const rest = members.slice(lane.limit);
    if (rest.length) {
      const lit = rest.filter((n) => this.lit.has(n)).length;
      const extend = () => {
        lane.limit += LANE_STEP;
        this.draw();
        this.box.children[place].querySelectorAll("button")[lane.limit - LANE_STEP].focus();
      };
      const more = button("more", extend, `${number(rest.length)} more${lit ? `, ${number(lit)} lit` : ""}`);
      more.tabIndex = -1;
      made.append(more);
    }
    return made;
  }

  /** @param {number} n */
  node(n) {
    const { title, kind, parked } = this.items.list[n];
    const side = this.lit.get(n) ?? "";
    const node = this.items.button(n, `node ${side} ${parked ? "parked" : ""}`, () => this.choose(n === this.chosen ? -1 : n));
    node.append(element("small", "", title ?? kind));
    node.setAttribute("aria-pressed", String(n === this.chosen));
    if (side) node.setAttribute("aria-label", `${node.title} — ${side}`);
    this.nodes.set(n, node);
    return node;
  }

  wire() {
    const origin = this.box.getBoundingClientRect();
    const boxes = new Map([...this.nodes].map(([n, node]) => [n, node.getBoundingClientRect()]));
    /** @type {Record<string, string>} */
    const paths = { idle: "", above: "", below: "" };
    for (const [from, start] of boxes) {
      for (const to of this.ups[from]) {
        const end = boxes.get(to);
        if (end) paths[this.sideOf(from, to)] += curve(start, end, origin);
      }
    }
    const wires = byId("wires");
    wires.classList.toggle("choosing", this.chosen >= 0);
    wires.replaceChildren();
    for (const [side, outline] of Object.entries(paths)) {
      const path = wires.appendChild(document.createElementNS(wires.namespaceURI, "path"));
      path.setAttribute("class", side);
      path.setAttribute("d", outline);
    }
  }

  /** @param {number} from @param {number} to */
  sideOf(from, to) {
    const [lower, upper] = [this.lit.get(from), this.lit.get(to)];
    if (upper === "above" && (lower === "above" || lower === "chosen")) return "above";
    if (lower === "below" && (upper === "below" || upper === "chosen")) return "below";
    return "idle";
  }

  /** @param {KeyboardEvent} event */
  move(event) {
    const from = /** @type {HTMLButtonElement} */ (event.target);
    const lanes = [...this.box.children].map((lane) => [...lane.querySelectorAll("button")]).filter((lane) => lane.length);
    const x = lanes.findIndex((lane) => lane.includes(from));
    const y = lanes[x].indexOf(from);
    /** Sideways, the way leads along what is lit. @param {HTMLButtonElement[] | undefined} lane */
    const enter = (lane) => lane?.find((node) => this.lit.has(Number(node.dataset.item))) ?? lane?.[Math.min(y, lane.length - 1)];
    moveFocus(event, {
      ArrowUp: lanes[x][y - 1],
      ArrowDown: lanes[x][y + 1],
      ArrowLeft: enter(lanes[x - 1]),
      ArrowRight: enter(lanes[x + 1]),
      Home: lanes[x][0],
      End: lanes[x].at(-1),
    });
  }
}

/** @param {MouseEvent} event */
function ignoreRepeat(event) {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

/** A path between two boxes, which loops out to the side when they share a lane. @param {DOMRect} a @param {DOMRect} b @param {DOMRect} origin */
function curve(a, b, origin) {
  const [left, right] = a.left < b.left ? [a, b] : [b, a];
  const [y1, y2] = [left, right].map((box) => box.top + box.height / 2 - origin.top);
  const x2 = right.left - origin.left;
  if (left.right > right.left) return `M${x2} ${y1}C${x2 - 16} ${y1} ${x2 - 16} ${y2} ${x2} ${y2}`;
  const x1 = left.right - origin.left;
  const middle = (x1 + x2) / 2;
  return `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
}
