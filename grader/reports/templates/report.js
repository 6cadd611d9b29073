// Sorts, filters and searches the table of everyone.
const body = document.querySelector("#everyone tbody");
const [search, filter, shown] = ["search", "filter", "shown"].map((id) => document.getElementById(id));
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...body.rows].map((row) => ({ row, text: plain(row.textContent), tags: row.dataset.tags.split(" ") }));

function narrow() {
  // Each word is looked for by itself, since Canvas writes "Ada Lovelace" as lovelaceada.
  const words = plain(search.value).split(/[\s,]+/);
  for (const { row, text, tags } of rows) {
    row.hidden = !words.every((word) => text.includes(word)) || !(filter.value === "" || tags.includes(filter.value));
  }
  shown.textContent = `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length}`;
}

function sortBy(heading) {
  const way = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = way > 0 ? "ascending" : "descending";
  const text = ({ row }) => row.cells[heading.cellIndex].textContent;
  const number = (entry) => parseFloat(text(entry)) || (text(entry) === "0" ? 0 : -1);
  const byText = new Intl.Collator(undefined, { numeric: true }).compare;
  const order = heading.classList.contains("number") ? (a, b) => number(a) - number(b) : (a, b) => byText(text(a), text(b));
  body.append(...rows.sort((a, b) => way * order(a, b)).map(({ row }) => row));
}

search.oninput = filter.onchange = narrow;
for (const button of document.querySelectorAll("#everyone th button")) button.onclick = () => sortBy(button.parentNode);
narrow();
