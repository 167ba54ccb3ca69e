import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { isProbablyGood } from '../learning/stories.ts';
import { searchLineOf } from '../review/search.ts';
import type { Whereabouts } from '../review/whereabouts.ts';
import { type Event, shortId } from '../store/history.ts';

/** A page of rows unpacks up to one block for each. */
const BLOCK_ROWS = 100;

/** An event, and where its message is now. */
export interface Listed extends Whereabouts {
  event: Event;
}

/** What the History page can be narrowed to. */
export const KINDS = [
  { value: 'moved', text: 'Moved', actions: ['moved', 'observed', 'expired'] },
  { value: 'kept', text: 'Kept', actions: ['kept', 'returned', 'auto-rescued'] },
  { value: 'learnt', text: 'Learnt', actions: ['learnt'] },
  { value: 'probably-good', text: 'Probably good', actions: [] },
] satisfies { value: string; text: string; actions: Event['action'][] }[];

function kindOf(event: Event): number {
  return KINDS.findIndex(({ value, actions }) =>
    value === 'probably-good' ? isProbablyGood(event) : actions.some((action) => action === event.action),
  );
}

/** A history in a quarter of the memory that its objects take, so that those of many accounts can stay at hand. */
export class PackedHistory {
  readonly #times: Float64Array;
  readonly #kinds: Int8Array;
  readonly #searchLines: Buffer;
  readonly #blocks: Buffer[] = [];

  /** `rows` are oldest first. */
  constructor(rows: Listed[]) {
    this.#times = Float64Array.from(rows, ({ event }) => event.at);
    this.#kinds = Int8Array.from(rows, ({ event }) => kindOf(event));
    this.#searchLines = Buffer.from(rows.map(({ event }) => searchLineOf(event)).join('\n'));
    for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
      const block = deflateRawSync(JSON.stringify(rows.slice(start, start + BLOCK_ROWS)), { level: 1 });
      // The copy lets go of zlib's larger buffer.
      this.#blocks.push(Buffer.from(block));
    }
  }

  /** The indexes of the rows of a kind in `KINDS` whose search line matches, last first. */
  find(kind?: string, matches?: (line: string) => boolean): number[] {
    const wanted = KINDS.findIndex(({ value }) => value === kind);
    const lines = matches ? this.#searchLines.toString().split('\n') : [];
    const found: number[] = [];
    for (let index = this.#times.length - 1; index >= 0; index--) {
      if ((wanted < 0 || this.#kinds[index] === wanted) && (!matches || matches(lines[index] ?? ''))) found.push(index);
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

  /** The last row about a message. */
  latest(id: string): Listed | undefined {
    const start = `${shortId(id).toUpperCase()}\t`;
    for (const index of this.find(undefined, (line) => line.startsWith(start))) {
      const row = this.rowAt(index);
      if (row.event.id === id) return row;
    }
    return undefined;
  }
}
