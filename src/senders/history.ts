import { hash } from 'node:crypto';
import { DAY } from '../base/time.ts';
import type { Junked, Kept, SendersData } from '../store/senders.ts';

type HistoryData = Pick<SendersData, 'kept' | 'junked'>;

/** A count of kept messages stops here. */
export const MAX_KEPT_COUNT = 20;
const MAX_SENDERS = 3000;
const MAX_JUNKED = 1000;
const ID_LENGTH = 7;
/** When there is no room, each kept message is worth this much recency. */
const WORTH_OF_A_MESSAGE = 30 * DAY;

const digestOf = (id: string): string => hash('sha256', id).slice(0, ID_LENGTH);
const idsOf = (kept: Kept | undefined): string[] => (kept?.ids ? kept.ids.split(' ') : []);

/** Whose mail the owner has kept and junked. It holds ids, not counts, so a message that is noted twice counts once. */
export class History {
  #kept: Map<string, Kept>;
  #junked: Junked[];

  constructor({ kept, junked }: HistoryData) {
    this.#kept = new Map(kept.map((record) => [record.key, record]));
    this.#junked = junked;
  }

  get data(): HistoryData {
    return { kept: [...this.#kept.values()], junked: this.#junked };
  }

  /** How many messages were kept under `key`, besides the one with the id `except`. */
  keptCount(key: string, except = ''): number {
    const ids = idsOf(this.#kept.get(key));
    return ids.length - Number(except !== '' && ids.includes(digestOf(except)));
  }

  keptAtLeast(count: number): Kept[] {
    return [...this.#kept.values()].filter((kept) => idsOf(kept).length >= count);
  }

  /** The junked messages from a domain, besides the one with the id `except`. */
  junkedAt(domain: string, except = ''): Junked[] {
    const found = this.#junked.filter((junked) => junked.domain === domain);
    const digest = found.length > 0 && digestOf(except);
    return found.filter(({ id }) => id !== digest);
  }

  keep(id: string, keys: string[], at: number, name: string): void {
    const digest = digestOf(id);
    this.#junked = this.#junked.filter((junked) => junked.id !== digest);
    for (const key of keys) {
      const old = this.#kept.get(key);
      const ids = [...new Set([...idsOf(old), digest])].slice(-MAX_KEPT_COUNT).join(' ');
      this.#kept.set(key, old && old.last > at ? { ...old, ids } : { key, ids, last: at, name });
    }
    if (this.#kept.size > MAX_SENDERS) this.#makeRoom();
  }

  #makeRoom(): void {
    const worth = (kept: Kept): number => kept.last + idsOf(kept).length * WORTH_OF_A_MESSAGE;
    const best = [...this.#kept.values()].sort((a, b) => worth(b) - worth(a)).slice(0, 0.9 * MAX_SENDERS);
    this.#kept = new Map(best.map((kept) => [kept.key, kept]));
  }

  junk(id: string, sender: Omit<Junked, 'id'>): void {
    this.#junked = [...this.#junked, { id: digestOf(id), ...sender }].slice(-MAX_JUNKED);
  }

  /** Forgets that the owner junked mail from an address, and says whether they had. */
  pardon(address: string): boolean {
    const before = this.#junked.length;
    this.#junked = this.#junked.filter((junked) => junked.address !== address);
    return this.#junked.length < before;
  }

  /** Forgets a message, whether it was kept or junked. */
  withdraw(id: string): void {
    const digest = digestOf(id);
    this.#junked = this.#junked.filter((junked) => junked.id !== digest);
    for (const kept of this.#kept.values()) {
      if (!kept.ids.includes(digest)) continue;
      kept.ids = idsOf(kept)
        .filter((other) => other !== digest)
        .join(' ');
      if (!kept.ids) this.#kept.delete(kept.key);
    }
  }
}
