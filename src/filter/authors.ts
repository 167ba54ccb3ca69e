import { crc32 } from 'node:zlib';
import type { Label } from './classifier.ts';

const MAX_AUTHORS = 4000;
/** With this many good lessons and no spam, an author's signals are their habits. */
const MIN_GOOD_LESSONS = 2;

/** How many lessons of each label an author has had, and which signals the good ones had. */
type Tally = [ham: number, spam: number, ...signals: number[]];
export type SavedAuthors = [hash: number, Tally][];

/** Whose mail has been learnt. An author is known by a hash, and the one longest unheard from is forgotten first. */
export class Authors {
  readonly #byHash: Map<number, Tally>;

  constructor(saved: SavedAuthors = []) {
    this.#byHash = new Map(saved);
  }

  lessons(author: string, label: Label): number {
    return this.#byHash.get(crc32(author))?.[label === 'ham' ? 0 : 1] ?? 0;
  }

  /** The signals that say nothing against this author, as their good mail has them. */
  habitsOf(author: string): number[] {
    const [ham = 0, spam = 0, ...signals] = this.#byHash.get(crc32(author)) ?? [];
    return ham >= MIN_GOOD_LESSONS && spam === 0 ? signals : [];
  }

  note(author: string, label: Label, signals: number[]): void {
    const hash = crc32(author);
    const [ham = 0, spam = 0, ...habits] = this.#byHash.get(hash) ?? [];
    this.#byHash.delete(hash);
    this.#byHash.set(hash, label === 'ham' ? [ham + 1, spam, ...new Set([...habits, ...signals])] : [ham, spam + 1]);
    if (this.#byHash.size > MAX_AUTHORS) this.#byHash.delete(this.#byHash.keys().next().value as number);
  }

  save(): SavedAuthors {
    return [...this.#byHash];
  }
}
