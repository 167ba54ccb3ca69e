import { faultOf } from '../../base/failure.ts';
import { FolderRefused } from '../../imap/failures.ts';
import type { Fetched, Flagged, FolderRef, Query, Reader } from '../../imap/mailbox.ts';
import type { Ledger } from '../../ledger/ledger.ts';
import type { Journal } from '../report.ts';

/**
 * Reads folders, and passes over one that the server refuses: that is reported once, and seems empty from then on.
 * Ask `isRefused` before taking its mail for gone.
 */
export class FolderReader {
  readonly #reader: Reader;
  readonly #ledger: Ledger;
  readonly #journal: Journal;
  readonly #refused = new Set<string>();

  constructor(reader: Reader, ledger: Ledger, journal: Journal) {
    this.#reader = reader;
    this.#ledger = ledger;
    this.#journal = journal;
  }

  isRefused(folder: string): boolean {
    return this.#refused.has(folder);
  }

  /** Without Junk, neither a move nor a rescue can be seen. Any other error is thrown on too. */
  passOver(error: unknown, isSwept = false): [] {
    if (!(error instanceof FolderRefused) || error.folder === this.#ledger.junk?.folder) throw error;
    this.#refused.add(error.folder);
    if (isSwept || this.#ledger.cursorOf(error.folder)?.role === 'swept') this.#journal.problem(faultOf(error));
    else this.#journal.warn(faultOf(error));
    return [];
  }

  async search(at: FolderRef, query: Query): Promise<number[]> {
    return this.isRefused(at.folder) ? [] : this.#reader.search(at, query).catch((error) => this.passOver(error));
  }

  async flags(at: FolderRef, uids: number[]): Promise<Flagged[]> {
    return this.isRefused(at.folder) ? [] : this.#reader.flags(at, uids).catch((error) => this.passOver(error));
  }

  async *fetch(at: FolderRef, uids: number[], bytes: number): AsyncGenerator<Fetched> {
    try {
      if (!this.isRefused(at.folder)) yield* this.#reader.fetch(at, uids, bytes);
    } catch (error) {
      this.passOver(error);
    }
  }
}
