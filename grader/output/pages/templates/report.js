// Sorts the checks, and sorts and searches the table of marks. The report is complete without it.

document.documentElement.classList.add("js");

// Laying out rows is what takes time, so only those that the reader has scrolled to are in the page.
const BATCH = 100;

// Letters that Unicode does not take apart into a base and an accent.
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" };

/** A text as someone might type it in a hurry: "Gal·la d'Ors" is "galla dors". */
function folded(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}·.'’‐-]/gu, "")
    .replace(/[^\0-\x7f]/g, (letter) => PLAIN[letter] ?? letter);
}

class MarksTable {
  #table = document.getElementById("table");
  #more = document.getElementById("more");
  #showing = document.getElementById("showing");
  #collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

  #rows = Array.from(this.#table.querySelectorAll("tbody tr"), (element, index) => ({ element, index }));
  #sorted = this.#rows;
  #matching = this.#rows;
  #words = [];
  #selected = null;

  constructor() {
    this.#table.querySelector(".rest")?.remove();
    for (const heading of this.#table.tHead.rows[0].cells) {
      heading.addEventListener("click", () => this.#sortBy(heading));
    }
    this.#more.addEventListener("click", () => this.#extend(BATCH));
    const whenNear = { root: this.#table.parentElement, rootMargin: "400px" };
    new IntersectionObserver((sightings) => {
      if (sightings.at(-1).isIntersecting) this.#extend(BATCH);
    }, whenNear).observe(this.#more);
    this.#table.tBodies[0].addEventListener("click", ({ target }) => this.#openPart(target.closest("td")));
    this.#sortBy(this.#table.tHead.rows[0].cells[0]);
  }

  /** What the reader has done to the table, apart from searching it. */
  get state() {
    const heading = this.#table.tHead.querySelector("[aria-sort]");
    return {
      column: heading.cellIndex,
      direction: heading.getAttribute("aria-sort") === "ascending" ? 1 : -1,
      selected: this.#selected,
      shown: this.#table.tBodies[0].rows.length,
      top: this.#table.parentElement.scrollTop,
    };
  }

  set state({ column, direction, selected, shown, top }) {
    this.#selected = selected;
    this.#sortBy(this.#table.tHead.rows[0].cells[column] ?? this.#table.tHead.rows[0].cells[0], direction);
    this.refresh(Math.max(shown, BATCH));
    this.#table.parentElement.scrollTop = top;
  }

  /** Keeps the rows that have every word of the query. */
  search(query) {
    this.#words = folded(query).split(/[\s,]+/).filter(Boolean);
    this.refresh();
  }

  /** Keeps the rows with these places in the class, or all of them if given null. */
  select(indices) {
    this.#selected = indices && new Set(indices);
    this.refresh();
  }

  refresh(count = BATCH) {
    this.#matching = this.#sorted.filter((row) => this.#matches(row));
    this.#table.tBodies[0].replaceChildren();
    this.#extend(count);
    this.#table.parentElement.scrollTop = 0;
    this.#showing.textContent = this.#showing.dataset.pattern
      .replace("{some}", this.#matching.length)
      .replace("{all}", this.#rows.length);
  }

  #extend(count) {
    const body = this.#table.tBodies[0];
    const shown = body.rows.length;
    for (const row of this.#matching.slice(shown, shown + count)) body.append(row.element);
    this.#more.hidden = body.rows.length === this.#matching.length;
  }

  /** A link in each cell would slow the report of a large class. */
  #openPart(cell) {
    const anchor = cell && this.#table.tHead.rows[0].cells[cell.cellIndex].dataset.anchor;
    if (!anchor) return;
    const link = cell.parentElement.querySelector("a");
    link.hash = anchor;
    link.click();
    link.hash = "";
  }

  #matches(row) {
    if (this.#selected && !this.#selected.has(row.index)) return false;
    if (this.#words.length === 0) return true;
    // Marks are left out, or a search for part of an id would match them.
    row.text ??= folded(
      Array.from(row.element.querySelectorAll("th, td:not(.n), .n:not(.total) small"))
        .map((cell) => cell.textContent)
        .join(" "),
    );
    return this.#words.every((word) => row.text.includes(word));
  }

  /** Empty cells go last in both directions: no mark is not a low mark. */
  #sortBy(heading, direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1) {
    this.#table.tHead.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");

    const compare = heading.classList.contains("n") ? (a, b) => a - b : this.#collator.compare;
    const column = heading.cellIndex;
    const keys = this.#rows.map(({ element }) => {
      const cell = element.children[column];
      return cell.getAttribute("data-key") ?? cell.textContent;
    });
    this.#sorted = [...this.#rows].sort((first, second) => {
      const a = keys[first.index];
      const b = keys[second.index];
      return a && b ? direction * compare(a, b) : !a - !b;
    });
    this.refresh();
  }
}

/** Sorts a part's checks by the button's figure: 1 is lowest first, -1 highest first, 0 as written. */
function sortChecks(button, direction) {
  const card = button.closest(".checks");
  for (const each of card.querySelectorAll("[data-sort]")) each.dataset.order = each === button ? direction : 0;
  const place = (check) => check.id.replace("check-", "");
  const checks = [...card.querySelectorAll(":scope > details")].sort((first, second) => {
    const a = first.dataset[button.dataset.sort];
    const b = second.dataset[button.dataset.sort];
    return (a && b ? direction * (a - b) : Math.abs(direction) * (!a - !b)) || place(first) - place(second);
  });
  card.append(...checks);
}

addEventListener("DOMContentLoaded", () => {
  const table = new MarksTable();
  const search = document.getElementById("search");
  const selection = document.getElementById("selection");

  search.addEventListener("input", () => table.search(search.value));
  selection.addEventListener("click", () => {
    selection.hidden = true;
    table.select(null);
    search.focus();
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-rows]");
    if (!button) return;
    search.value = "";
    table.search("");
    table.select(button.dataset.rows.split(" ").map(Number));
    selection.textContent = button.closest("[data-label]").dataset.label;
    selection.hidden = false;
    selection.focus({ preventScroll: true });
    document.getElementById("marks").scrollIntoView();
  });

  const sorters = [...document.querySelectorAll("[data-sort]")];
  for (const button of sorters) {
    const next = { 1: -1, "-1": 0 };
    button.addEventListener("click", () => sortChecks(button, next[button.dataset.order] ?? 1));
  }

  // Back from a student's page finds the report as it was left.
  const folds = [...document.querySelectorAll("details")];
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("a")) return;
    const state = {
      table: table.state,
      query: search.value,
      label: selection.hidden ? null : selection.textContent,
      orders: sorters.map((button) => Number(button.dataset.order)),
      open: folds.map((details) => details.open),
    };
    history.replaceState(state, "");
  });
  // After a regrade and a reload, the places in an old state would mean other students.
  if (history.state && performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
    const { query, label, orders, open } = history.state;
    search.value = query;
    table.search(query);
    selection.textContent = label;
    selection.hidden = label === null;
    table.state = history.state.table;
    sorters.forEach((button, i) => orders[i] && sortChecks(button, orders[i]));
    folds.forEach((details, i) => (details.open = open[i]));
  }

  unfoldForPrinting("#review details");
  addEventListener("beforeprint", () => table.refresh(Infinity));
  addEventListener("afterprint", () => table.refresh());
});
