const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const table = heading.closest("table");
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of table.querySelectorAll("[aria-sort]")) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  const keyed = [...table.tBodies[0].rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: cell.dataset.key ?? cell.textContent.trim(), isNumber: "key" in cell.dataset };
  });
  keyed.sort((a, b) => {
    if (!a.key || !b.key) return !a.key - !b.key; // Blanks come last either way.
    return sign * (a.isNumber ? a.key - b.key : collator.compare(a.key, b.key));
  });
  for (const { row } of keyed) table.tBodies[0].append(row);
}

for (const button of document.querySelectorAll(".ranking thead button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
