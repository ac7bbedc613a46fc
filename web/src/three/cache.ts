/** Keeps what was used most lately, up to a limit, and disposes of the rest. @internal */
export class Cache<Item extends { dispose(): void }> {
  readonly #items = new Map<string, Item>();
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get(key: string, make: () => Item): Item {
    const item = this.#items.get(key) ?? make();
    this.#items.delete(key);
    this.#items.set(key, item);
    for (const [oldest, unused] of this.#items) {
      if (this.#items.size <= this.#limit) break;
      unused.dispose();
      this.#items.delete(oldest);
    }
    return item;
  }

  dispose(): void {
    for (const item of this.#items.values()) item.dispose();
    this.#items.clear();
  }
}
