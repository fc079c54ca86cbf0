import { get } from "./api.js";

/** The server's answers about databases, tables and words, each asked for once. Sends `change` when they are stale. */
class Catalog extends EventTarget {
  #answers = new Map();

  #ask(call, parameters) {
    const key = JSON.stringify([call, parameters]);
    if (!this.#answers.has(key)) {
      const answer = get(call, parameters);
      answer.catch(() => this.#answers.delete(key));
      this.#answers.set(key, answer);
    }
    return this.#answers.get(key);
  }

  databases() {
    return this.#ask("databases");
  }

  tables(database) {
    return this.#ask("tables", { database });
  }

  words() {
    return this.#ask("words");
  }

  refresh() {
    this.#answers.clear();
    this.dispatchEvent(new Event("change"));
  }
}

export const catalog = new Catalog();
