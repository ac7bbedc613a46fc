type Container = Record<string, unknown> | unknown[];

/** Assembles the value that the engine describes piece by piece, so that no struct's layout is known here. */
export class ValueBuilder {
  readonly #open: Container[] = [];
  #result: unknown;

  /** `key` counts only inside an object. */
  put(key: string, value: unknown): void {
    const parent = this.#open.at(-1);
    if (!parent) this.#result = value;
    else if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  }

  begin(key: string, container: Container): void {
    this.put(key, container);
    this.#open.push(container);
  }

  end(): void {
    this.#open.pop();
  }

  /** Hands over what was built, or `otherwise` if nothing was. */
  take(otherwise: unknown): unknown {
    const result = this.#result;
    this.#result = undefined;
    return result === undefined ? otherwise : result;
  }
}
