import { Failure } from '../base/failure.ts';
import { groupBy } from '../base/group.ts';
import { shellWord } from '../base/shell-word.ts';
import type { Account } from '../config/account.ts';
import { type JsonFile, openJson } from '../store/json-file.ts';
import type { StateDir } from '../store/state-dir.ts';
import type { Cursor } from '../store/vocabulary.ts';
import { describes, type Entry, LEDGER, type LedgerData, type Place } from './format.ts';

/** The ledger file, indexed for a sweep. */
export class Ledger {
  readonly entries: Map<string, Entry>;
  readonly trusted: Set<string>;
  readonly own: Set<string>;
  readonly #file: JsonFile<LedgerData>;

  private constructor(file: JsonFile<LedgerData>) {
    this.#file = file;
    this.entries = new Map(file.data.entries.map((entry) => [entry.id, entry]));
    this.trusted = new Set(file.data.trusted);
    this.own = new Set(file.data.own);
  }

  static async open(dir: StateDir): Promise<Ledger> {
    return new Ledger(await openJson(dir, LEDGER));
  }

  get data(): Omit<LedgerData, 'entries' | 'trusted' | 'own'> {
    return this.#file.data;
  }

  /** UIDs from one mailbox must never be acted on in another. */
  checkMailbox(account: Account): void {
    const { mailbox } = this.data;
    if (!mailbox || describes(this.data, account)) return;
    const forget = `mailsweep forget --account ${shellWord(account.name)}`;
    throw new Failure(
      'permanent',
      `${account.stateDir} describes another mailbox (${mailbox.user} at ${mailbox.host}). ` +
        `Run "${forget} --mailbox" to keep what was learnt, or "${forget} --all" to start afresh`,
    );
  }

  where(test: (entry: Entry) => unknown): Entry[] {
    return [...this.entries.values()].filter(test);
  }

  cursorOf(folder: string): Cursor | undefined {
    return this.data.cursors.find((cursor) => cursor.folder === folder);
  }

  /** Sorts things by the folder that they are in, leaving out those whose place is unknown. */
  byFolder<T>(items: T[], placeOf: (item: T) => Place | undefined): { at: Cursor; byUid: Map<number, T> }[] {
    const placed = items.flatMap((item) => {
      const place = placeOf(item);
      return place?.uid ? [{ item, place }] : [];
    });
    return [...groupBy(placed, ({ place }) => place.folder)].flatMap(([folder, group]) => {
      const at = this.cursorOf(folder);
      return at ? [{ at, byUid: new Map(group.map(({ item, place }) => [place.uid, item])) }] : [];
    });
  }

  /** Forgets the UIDs in folders that are gone or renumbered, where they may now name other mail. */
  loseUids(folders: Set<string>): void {
    for (const entry of this.entries.values()) {
      for (const place of [entry, entry.twin, entry.rescue]) if (place && folders.has(place.folder)) place.uid = 0;
      if (entry.leftover && folders.has(entry.leftover.folder)) entry.leftover = undefined;
    }
  }

  save(): Promise<void> {
    Object.assign(this.#file.data, {
      entries: [...this.entries.values()],
      trusted: [...this.trusted],
      own: [...this.own],
    });
    return this.#file.save();
  }
}
