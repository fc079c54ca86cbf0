const PAGE_ROWS = 100;
const PAGES_KEPT = 50;
const REQUESTS_AT_ONCE = 3;

/** Rows that are fetched a page at a time, as they are looked at. */
export class Pages {
  #pages = new Map();
  #loading = new Set();
  #failed = false;

  /** @param load takes a first row and a count, and promises those rows */
  constructor(load, onLoaded, onProblem) {
    Object.assign(this, { load, onLoaded, onProblem });
  }

  /** The row's values, or undefined while they are on their way. The row must exist. */
  row(number) {
    const page = Math.floor(number / PAGE_ROWS);
    const values = this.#pages.get(page)?.[number % PAGE_ROWS];
    // A fast scroll passes many pages, and only those still in view are asked for when a request ends.
    if (!values && !this.#failed && !this.#loading.has(page) && this.#loading.size < REQUESTS_AT_ONCE) {
      this.#fetch(page);
    }
    return values;
  }

  async #fetch(page) {
    this.#loading.add(page);
    try {
      const rows = await this.load(page * PAGE_ROWS, PAGE_ROWS);
      this.#failed = rows.length === 0;
      this.#pages.set(page, rows);
      if (this.#pages.size > PAGES_KEPT) this.#pages.delete(this.#pages.keys().next().value);
    } catch (problem) {
      this.#failed = true;
      this.onProblem(problem);
    }
    this.#loading.delete(page);
    this.onLoaded();
  }
}
