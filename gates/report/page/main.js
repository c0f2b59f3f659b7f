/** @returns {View[]} */
function startViews() {
  const list = document.getElementById("finding-list");
  const findings = list && new Findings(list);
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

const views = startViews();
const search = /** @type {HTMLInputElement} */ (byId("search"));

function applySearch() {
  const query = parseQuery(search.value);
  for (const view of views) view.search(query);
}

search.hidden = views.length === 0;
search.addEventListener("input", applySearch);
applySearch();

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.select();
  search.focus();
});
window.addEventListener("beforeprint", () => views.forEach((view) => view.print(true)));
window.addEventListener("afterprint", () => views.forEach((view) => view.print(false)));
