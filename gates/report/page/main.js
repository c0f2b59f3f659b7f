/** @param {Findings | null} findings @returns {View[]} */
function startViews(findings) {
  /** @type {View[]} */
  const views = findings ? [findings] : [];
  const source = document.getElementById("chain-data");
  if (!source) return views;

  /** @type {ChainData} */
  const data = JSON.parse(source.textContent ?? "");
  const items = new Items(data.items, findings);
  const chain = new ChainView(data, items);
  /** @param {number} n */
  const reveal = (n) => chain.reveal(n);
  findings?.linkTo(data.items, reveal);
  views.push(chain);
  if (data.matrices.length) views.push(new MatrixView(data.matrices, items, reveal));
  else byId("matrix-count").textContent = "There are no requirements to list.";
  return views;
}

const findingList = document.getElementById("finding-list");
const findings = findingList && new Findings(findingList);
const views = startViews(findings);
const search = /** @type {HTMLInputElement} */ (byId("search"));

function applySearch() {
  const query = parseQuery(search.value);
  for (const view of views) view.search(query);
}

function clearAll() {
  search.value = "";
  for (const box of document.querySelectorAll(".controls input")) if (box instanceof HTMLInputElement) box.checked = box.defaultChecked;
  for (const select of byId("filters").querySelectorAll("select")) select.value = "";
  applySearch();
}

search.hidden = views.length === 0;
search.addEventListener("input", applySearch);
document.getElementById("clear")?.addEventListener("click", clearAll);
applySearch();

// After Back, the browser restores the controls later than this script runs, and tells nobody.
window.addEventListener("pageshow", () => {
  applySearch();
  findings?.follow();
});
window.addEventListener("popstate", () => findings?.follow());

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.select();
  search.focus();
});
window.addEventListener("beforeprint", () => views.forEach((view) => view.print(true)));
window.addEventListener("afterprint", () => views.forEach((view) => view.print(false)));
