import type { Outcome } from './measures.ts';

const FIELDS = 4;

/** Outcomes packed outside the heap. As objects, those of a large corpus would make it grow by hundreds of megabytes. */
export class OutcomeLog {
  readonly #fields: Float64Array;
  #length = 0;

  constructor(capacity: number) {
    this.#fields = new Float64Array(capacity * FIELDS);
  }

  add({ label, spam, score, cut }: Outcome): void {
    this.#fields.set([Number(label === 'spam'), Number(spam), score, cut], this.#length++ * FIELDS);
  }

  /** The first `count` outcomes, one at a time. It can be gone through more than once. */
  outcomes(count = this.#length): Iterable<Outcome> {
    return { [Symbol.iterator]: () => this.#unpack(count) };
  }

  get lastCut(): number {
    return this.#fields[this.#length * FIELDS - 1] ?? 0;
  }

  *#unpack(count: number): Generator<Outcome> {
    const fields = this.#fields;
    for (let at = 0; at < count * FIELDS; at += FIELDS) {
      yield {
        label: fields[at] ? 'spam' : 'ham',
        spam: fields[at + 1] === 1,
        score: fields[at + 2] ?? 0,
        cut: fields[at + 3] ?? 0,
      };
    }
  }
}
