import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { isInferred, isProbablyGood } from '../learning/stories.ts';
import { searchLineOf } from '../review/search.ts';
import type { Whereabouts } from '../review/whereabouts.ts';
import { type Event, shortId } from '../store/history.ts';

/** A page of rows unpacks up to one block for each. */
const BLOCK_ROWS = 100;

/** An event, and where its message is now. */
export interface Listed extends Whereabouts {
  event: Event;
}

const oneOf =
  (...actions: Event['action'][]) =>
  ({ action }: Event): boolean =>
    actions.includes(action);

/** What the History page can be narrowed to. An event is of the first kind that fits. */
export const KINDS = [
  { value: 'moved', text: 'Moved', fits: oneOf('moved', 'observed', 'expired') },
  { value: 'kept', text: 'Kept', fits: oneOf('kept', 'returned', 'auto-rescued') },
  { value: 'probably-good', text: 'Probably good', fits: isProbablyGood },
  { value: 'inferred', text: 'Inferred', fits: isInferred },
  { value: 'learnt', text: 'Learnt', fits: oneOf('learnt') },
  { value: 'doubted', text: 'Read, but like spam', fits: oneOf('doubted') },
];

const kindNamed = (name?: string): number => KINDS.findIndex(({ value }) => value === name);
const INFERRED = kindNamed('inferred');

/** A history in a quarter of the memory that its objects take, so that those of many accounts can stay at hand. */
export class PackedHistory {
  readonly #times: Float64Array;
  readonly #kinds: Int8Array;
  readonly #searchLines: Buffer;
  readonly #blocks: Buffer[] = [];

  /** `rows` are oldest first. */
  constructor(rows: Listed[]) {
    this.#times = Float64Array.from(rows, ({ event }) => event.at);
    this.#kinds = Int8Array.from(rows, ({ event }) => KINDS.findIndex(({ fits }) => fits(event)));
    this.#searchLines = Buffer.from(rows.map(({ event }) => searchLineOf(event)).join('\n'));
    for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
      const block = deflateRawSync(JSON.stringify(rows.slice(start, start + BLOCK_ROWS)), { level: 1 });
      // The copy lets go of zlib's larger buffer.
      this.#blocks.push(Buffer.from(block));
    }
  }

  /**
   * The indexes of the rows of a kind in `KINDS` whose search line matches, last first. Most mail gives an inferred
   * lesson after its verdict, so those are left out unless something is asked for.
   */
  find(kind?: string, matches?: (line: string) => boolean): number[] {
    const wanted = kindNamed(kind);
    const isWanted = (each?: number): boolean =>
      wanted < 0 ? matches !== undefined || each !== INFERRED : each === wanted;
    const lines = matches ? this.#searchLines.toString().split('\n') : [];
    const found: number[] = [];
    for (let index = this.#times.length - 1; index >= 0; index--) {
      if (isWanted(this.#kinds[index]) && (!matches || matches(lines[index] ?? ''))) found.push(index);
    }
    return found;
  }

  timeAt(index: number): number {
    return this.#times[index] ?? 0;
  }

  rowAt(index: number): Listed {
    const block = this.#blocks[Math.floor(index / BLOCK_ROWS)] as Buffer;
    return JSON.parse(inflateRawSync(block).toString())[index % BLOCK_ROWS];
  }

  /** The last row about a message. An inferred lesson stands for it only if there is no other. */
  latest(id: string): Listed | undefined {
    const start = `${shortId(id).toUpperCase()}\t`;
    const rows = this.find(undefined, (line) => line.startsWith(start))
      .map((index) => this.rowAt(index))
      .filter(({ event }) => event.id === id);
    return rows.find(({ event }) => !isInferred(event)) ?? rows[0];
  }
}
