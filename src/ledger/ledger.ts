import { advice, Failure } from '../base/failure.ts';
import { groupBy } from '../base/group.ts';
import { shellWord } from '../base/shell-word.ts';
import type { Account } from '../config/account.ts';
import { compiled } from '../store/compiled.ts';
import { type JsonFile, openJson } from '../store/json-file.ts';
import type { StateDir } from '../store/state-dir.ts';
import type { Cursor, Role } from '../store/vocabulary.ts';
import { describes, type Entry, LEDGER, type LedgerData, type Place } from './format.ts';
import { loseUids } from './transitions.ts';

const FORMAT = compiled(LEDGER);

/** The ledger file, indexed for a sweep. */
export class Ledger {
  readonly #entries: Map<string, Entry>;
  readonly #file: JsonFile<LedgerData>;

  private constructor(file: JsonFile<LedgerData>) {
    this.#file = file;
    this.#entries = new Map(file.data.entries.map((entry) => [entry.id, entry]));
  }

  static async open(dir: StateDir): Promise<Ledger> {
    return new Ledger(await openJson(dir, FORMAT));
  }

  get entries(): ReadonlyMap<string, Entry> {
    return this.#entries;
  }

  /** The folder that spam is moved to. Of several that are Junk, its cursor comes first. */
  get junk(): Cursor | undefined {
    return this.data.cursors.find(({ role }) => role === 'junk');
  }

  /** Something has arrived that the server could not deliver yet, and it may be any known message. */
  get hasUndelivered(): boolean {
    return this.data.cursors.some(({ retry }) => retry);
  }

  get data(): Omit<LedgerData, 'entries'> {
    return this.#file.data;
  }

  /** UIDs from one mailbox must never be acted on in another. */
  checkMailbox(account: Account): void {
    const { mailbox } = this.data;
    if (!mailbox || describes(this.data, account)) return;
    const forget = `mailsweep forget --account ${shellWord(account.name)}`;
    throw new Failure('permanent', {
      code: 'other-mailbox',
      cause: `${account.stateDir} describes another mailbox (${mailbox.user} at ${mailbox.host})`,
      remedy: advice`Run ${{ command: `${forget} --mailbox` }} to keep what was learnt, or ${{ command: `${forget} --all` }} to start afresh`,
    });
  }

  /** Enters a message that is not known yet. */
  add(id: string, side: 'kept' | 'junk', { folder, uid, received }: Place & { received: number }, now: number): Entry {
    const entry = { id, folder, uid, side, received, seen: now };
    this.#entries.set(id, entry);
    return entry;
  }

  remove({ id }: Entry): void {
    this.#entries.delete(id);
  }

  where(test: (entry: Entry) => unknown): Entry[] {
    return [...this.#entries.values()].filter(test);
  }

  cursorOf(folder: string): Cursor | undefined {
    return this.data.cursors.find((cursor) => cursor.folder === folder);
  }

  roleOf({ folder }: Place): Role | undefined {
    return this.cursorOf(folder)?.role;
  }

  /** Sorts things by the folder that they are in, leaving out those whose place is unknown. */
  byFolder<T extends Place>(
    items: T[],
    placeOf = (item: T): Place | undefined => item,
  ): { at: Cursor; byUid: Map<number, T> }[] {
    const placed = items.flatMap((item) => {
      const place = placeOf(item);
      return place?.uid ? [{ item, place }] : [];
    });
    return [...groupBy(placed, ({ place }) => place.folder)].flatMap(([folder, group]) => {
      const at = this.cursorOf(folder);
      return at ? [{ at, byUid: new Map(group.map(({ item, place }) => [place.uid, item])) }] : [];
    });
  }

  /** Puts these in place of the cursors. In the `lost` folders, known UIDs no longer hold. */
  setCursors(cursors: Cursor[], lost: Set<string>): void {
    this.data.cursors = cursors;
    if (lost.size > 0) for (const entry of this.#entries.values()) loseUids(entry, lost);
  }

  save(): Promise<void> {
    this.#file.data.entries = [...this.#entries.values()];
    return this.#file.save();
  }
}
