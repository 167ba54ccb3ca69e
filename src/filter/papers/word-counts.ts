import { deflateSync, inflateSync } from 'node:zlib';
import * as z from 'zod/mini';
import type { Label } from '../classifier.ts';

/** Spam invents words without end. Past this many, the rarest are forgotten. */
export const MAX_WORDS = 375_000;

const LOAD = 0.75;
const FIRST_SLOTS = 1024;
/** A slot holds a word's key (zero if empty) and its two counts. */
const SLOT = 3;
const COLUMN = { ham: 1, spam: 2 };

const Saved = z.object({ ham: z.int(), spam: z.int(), table: z.string() });

/** How often each word came in ham and in spam: a hash table in one typed array, a sixth the size of a `Map`. */
export class WordCounts {
  readonly messages = { ham: 0, spam: 0 };
  readonly tokens = { ham: 0, spam: 0 };
  /** The number of different words. */
  types = 0;
  #table: Int32Array = new Int32Array(FIRST_SLOTS * SLOT);
  readonly #mostWords: number;

  constructor(saved?: unknown, mostWords = MAX_WORDS) {
    this.#mostWords = mostWords;
    if (saved === undefined) return;
    const { table, ...messages } = Saved.parse(saved);
    this.messages = messages;
    this.#table = new Int32Array(new Uint8Array(inflateSync(Buffer.from(table, 'base64'))).buffer);
    this.#refill(this.#table.length, 0);
  }

  /** Until there are words of both labels, no word says anything. */
  get ready(): boolean {
    return this.tokens.ham > 0 && this.tokens.spam > 0;
  }

  /** Where a word's counts are, until the next `add`. */
  find(key: number): number {
    const table = this.#table;
    // The top bits of a product are the well-mixed ones.
    let slot = (Math.imul(key, 0x9e3779b1) >>> (Math.clz32(table.length / SLOT) + 1)) * SLOT;
    while (table[slot] !== key && table[slot]) slot = slot + SLOT < table.length ? slot + SLOT : 0;
    return slot;
  }

  count(slot: number, label: Label): number {
    return this.#table[slot + COLUMN[label]] ?? 0;
  }

  /** Counts one message. */
  add(words: readonly { key: number }[], label: Label): void {
    this.messages[label]++;
    for (const { key } of words) {
      this.#raise(key, label, 1);
      if (this.types * SLOT > this.#table.length * LOAD) this.#refill(this.#table.length * 2, 0);
      if (this.types > this.#mostWords) this.#forget(1);
    }
  }

  save(): z.infer<typeof Saved> {
    return { ...this.messages, table: deflateSync(this.#table, { level: 1 }).toString('base64') };
  }

  #raise(key: number, label: Label, by: number): void {
    const slot = this.find(key);
    if (this.#table[slot] === 0) this.types++;
    this.#table[slot] = key;
    this.#table[slot + COLUMN[label]] = this.count(slot, label) + by;
    this.tokens[label] += by;
  }

  /** Frees a quarter of the room at least, so that this is seldom needed. */
  #forget(rarest: number): void {
    this.#refill(this.#table.length, rarest);
    if (this.types > this.#mostWords * LOAD) this.#forget(rarest * 2);
  }

  /** Moves the words that came more than `rarest` times into a new table. */
  #refill(length: number, rarest: number): void {
    const old = this.#table;
    this.#table = new Int32Array(length);
    this.types = this.tokens.ham = this.tokens.spam = 0;
    for (let slot = 0; slot < old.length; slot += SLOT) {
      const ham = old[slot + COLUMN.ham] ?? 0;
      const spam = old[slot + COLUMN.spam] ?? 0;
      if (ham + spam <= rarest) continue;
      this.#raise(old[slot] ?? 0, 'ham', ham);
      this.#raise(old[slot] ?? 0, 'spam', spam);
    }
  }
}
