import { DAY } from '../../src/base/time.ts';
import type { FolderRef, Query, Reader, Use, Writer } from '../../src/imap/mailbox.ts';
import { type Copy, DELETED, isLive, PLACES, type Place, type ServerKind } from './world.ts';

const USES: Record<string, { use?: Use; guess?: Use }> = {
  Junk: { use: 'junk', guess: 'junk' },
  Spam: { guess: 'junk' },
  Trash: { use: 'trash', guess: 'trash' },
};

const flaggedOf = ({ uid, flags }: Copy) => ({ uid, flags: new Set(flags.map((flag) => flag.toLowerCase())) });

function meets({ uid, flags, date }: Copy, { uids, seen, marked, since, within }: Query) {
  return (
    (!within || date >= Date.now() - within) &&
    (!uids || (uid >= uids[0] && uid <= uids[1])) &&
    (seen === undefined || seen === flags.includes('\\Seen')) &&
    (!marked || flags.includes('\\Flagged') || flags.includes('\\Answered')) &&
    (!since || date >= since - DAY)
  );
}

/** What an IMAP server keeps. A copy is never changed in place, so a list of copies is a snapshot. */
export class MemoryServer {
  copies: Copy[] = [];
  readonly folders = new Map(PLACES.map((place) => [place, { place, path: place as string, validity: 1, next: 1 }]));

  add(place: Place, { letter, flags, date }: Pick<Copy, 'letter' | 'flags' | 'date'>) {
    const folder = this.folders.get(place);
    const uid = folder.next++;
    this.copies = [...this.copies, { key: `${place} ${folder.validity} ${uid}`, place, uid, letter, flags, date }];
  }

  mark({ key }: Copy, flag: string, on: boolean) {
    this.copies = this.copies.map((copy) => {
      if (copy.key !== key) return copy;
      return { ...copy, flags: [...copy.flags.filter((other) => other !== flag), ...(on ? [flag] : [])] };
    });
  }

  expunge({ key }: Copy) {
    this.copies = this.copies.filter((copy) => copy.key !== key);
  }

  renumber(place: Place) {
    const folder = this.folders.get(place);
    Object.assign(folder, { validity: folder.validity + 1, next: 1 });
    const held = this.#in(place);
    this.copies = this.copies.filter((copy) => copy.place !== place);
    for (const copy of held) this.add(place, copy);
  }

  #in(place: Place) {
    return this.copies.filter((copy) => copy.place === place);
  }

  #named(path: string) {
    for (const folder of this.folders.values()) if (folder.path === path) return folder;
    throw new Error(`There is no folder ${path}`);
  }

  #select({ folder, validity }: FolderRef) {
    const found = this.#named(folder);
    if (String(found.validity) !== validity) throw new Error(`${folder} was renumbered`);
    return this.#in(found.place);
  }

  #pick(at: FolderRef, uids: number[]) {
    return uids.length === 0 ? [] : this.#select(at).filter(({ uid }) => uids.includes(uid));
  }

  reader(): Reader {
    const pick = this.#pick.bind(this);
    return {
      list: async () =>
        [...this.folders.values()].map(({ place, path, validity, next }) => {
          const status = { validity: String(validity), next, count: this.#in(place).length };
          return { path, parts: [path], shared: false, selectable: true, status, ...USES[path] };
        }),
      search: async (at, query) =>
        this.#select(at)
          .slice(-(query.newest ?? 0))
          .filter((copy) => isLive(copy) && meets(copy, query))
          .map(({ uid }) => uid),
      async *fetch(at, uids, bytes) {
        for (const copy of pick(at, uids)) {
          yield { ...flaggedOf(copy), received: copy.date, raw: copy.letter.raw.subarray(0, bytes) };
        }
      },
      flags: async (at, uids) => pick(at, uids).map(flaggedOf),
    };
  }

  writer({ moves, keywords }: ServerKind): Writer {
    const each = async (at: FolderRef, uids: number[], change: (copy: Copy) => unknown) =>
      void this.#pick(at, uids).forEach(change);
    return {
      copies: moves !== 'move',
      create: (path) => Promise.reject(new Error(`${path} is not needed: there is a Junk folder`)),
      addKeyword: (at, uids, keyword) => each(at, uids, (copy) => keywords && this.mark(copy, keyword, true)),
      transfer: (at, uids, to) =>
        each(at, uids, (copy) => {
          this.add(this.#named(to).place, copy);
          if (moves === 'move') this.expunge(copy);
        }),
      remove: (at, uids) =>
        each(at, uids, (copy) => (moves === 'neither' ? this.mark(copy, DELETED, true) : this.expunge(copy))),
    };
  }
}
