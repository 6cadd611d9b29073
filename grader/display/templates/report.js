// Sorts, filters and searches the table of everyone, and copies the row of an option.
const body = document.querySelector("#everyone tbody");
const headings = [...document.querySelectorAll("#everyone th")];
const folds = [...document.querySelectorAll("details[id]")];
const [search, filter, shown] = ["search", "filter", "shown"].map((id) => document.getElementById(id));

// Ł and Ø have no accent to take off, but the browser knows that they sort as L and O.
const compareLetters = new Intl.Collator("en", { sensitivity: "base" }).compare;
const LATIN = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ", "AE", "OE"];
const latin = (letter) => LATIN.find((plain) => compareLetters(letter, plain) === 0) ?? letter;

function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(/[\p{M}\p{Lm}]/gu, "").toUpperCase();
  return plain.replace(/(?![A-Z])\p{Script=Latin}/gu, latin).match(/[\p{L}\p{N}]+/gu) ?? [];
}

// Gives a test of whether a typed word is in a row's id or name.
function finder(row) {
  const texts = [row.cells[0].textContent, row.cells[1].textContent];
  const tails = texts.map(wordsOf).flatMap((words) => words.map((_, i) => words.slice(i).join("")));
  // Canvas writes "Ada Lovelace" as lovelaceada, where a word may start at any letter.
  const isRunTogether = !texts.some((text) => text.includes(" "));
  return (word) => tails.some((tail) => (isRunTogether ? tail.includes(word) : tail.startsWith(word)));
}

const rows = [...body.rows].map((row) => ({ row, has: finder(row), tags: row.dataset.tags.split(" ") }));

function narrow() {
  const words = search.value.split(/[\s,]+/).map((typed) => wordsOf(typed).join("")).filter(Boolean);
  for (const { row, has, tags } of rows) {
    row.hidden = !words.every(has) || !(filter.value === "" || tags.includes(filter.value));
  }
  shown.textContent = `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length}`;
}

function sortBy(heading, direction) {
  for (const other of headings) other.ariaSort = other === heading ? direction : null;
  const text = (row) => row.cells[heading.cellIndex].textContent;
  const number = (row) => parseFloat(text(row)) || (text(row) === "0" ? 0 : -1);
  const byText = new Intl.Collator(undefined, { numeric: true }).compare;
  const order = heading.classList.contains("number") ? (a, b) => number(a) - number(b) : (a, b) => byText(text(a), text(b));
  const way = direction === "ascending" ? 1 : -1;
  body.replaceChildren(...rows.map(({ row }) => row).sort((a, b) => way * order(a, b)));
}

// The view is kept in the page's address, so that Back and Reload return to it.
function remember() {
  const sorted = headings.find((heading) => heading.ariaSort);
  const open = folds.filter((fold) => fold.open).map((fold) => fold.id).join(" ");
  const view = { search: search.value, filter: filter.value, sort: sorted?.textContent, way: sorted?.ariaSort, open };
  const query = new URLSearchParams(Object.entries(view).filter(([, value]) => value));
  history.replaceState(null, "", `?${query}${location.hash}`);
}

function restore() {
  const view = new URLSearchParams(location.search);
  search.value = view.get("search") ?? "";
  filter.selectedIndex = Math.max(0, [...filter.options].findIndex((option) => option.value === view.get("filter")));
  for (const fold of folds) fold.open = (view.get("open") ?? "").split(" ").includes(fold.id);
  const sorted = headings.find((heading) => heading.textContent === view.get("sort"));
  if (sorted) sortBy(sorted, view.get("way"));
  narrow();
}

search.oninput = filter.onchange = () => {
  narrow();
  remember();
};
for (const fold of folds) fold.ontoggle = remember;
for (const heading of headings) {
  heading.firstChild.onclick = () => {
    sortBy(heading, heading.ariaSort === "ascending" ? "descending" : "ascending");
    remember();
  };
}
for (const button of document.querySelectorAll(".paste button")) {
  button.onblur = () => (button.textContent = "Copy");
  button.onclick = () => {
    getSelection().selectAllChildren(button.previousSibling);
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  };
}
restore();
