import { memoryStateDir } from '../../src/evaluate/memory-mailbox.ts';
import type { Reader, Writer } from '../../src/imap/mailbox.ts';
import type { StateDir } from '../../src/store/state-dir.ts';
import type { Access } from '../../src/sweep/account.ts';
import { KEPT_MS } from '../../src/sweep/observe/kept-mail.ts';
import type { Letter } from './letters.ts';
import type { Act, Troubles } from './steps.ts';
import type { World } from './world.ts';

export class Stopped extends Error {}

export interface Onlooker {
  now: number;
  unreadable?: Letter;
  act(act: Act): Promise<void>;
  /** The sweep may have changed the mailbox. */
  written(): Promise<void>;
}

/** A world's dir and mailbox, beset by troubles. `met` says if one made a call fail, or interfered in another way. */
export function withTroubles(world: World, step: Troubles, onlooker: Onlooker) {
  const met = { failed: false, raced: false };
  const first = !world.files.has('ledger.json');
  const counts = new Map<string, number>();
  let stopped: 'kill' | 'cut' | undefined;

  async function reach(moment: string) {
    const count = counts.get(moment) ?? 0;
    counts.set(moment, count + 1);
    for (const { at, nth = 0, what } of step.upsets ?? []) {
      if (at !== moment || nth !== count || stopped === 'kill') continue;
      if (typeof what === 'string') stopped = what;
      else await onlooker.act(what);
      met.raced = true;
    }
    if (stopped === 'kill' || (stopped === 'cut' && !moment.endsWith('write'))) {
      met.failed = true;
      throw new Stopped(`${stopped} ${moment}`);
    }
  }

  async function call<Result>(name: string, work: () => Promise<Result>) {
    await reach(`before ${name}`);
    const result = await work();
    await reach(`after ${name}`);
    return result;
  }

  /** Junk's status is older or newer than the rest, by turns. */
  async function list(reader: Reader) {
    const early = await reader.list();
    await reach('during list');
    if (!met.raced) return early;
    const late = await reader.list();
    const junkFirst = step.upsets.length % 2 === 1;
    return early.map((folder, index) => ((folder.guess === 'junk') === junkFirst ? folder : late[index]));
  }

  const readerOver = (reader: Reader): Reader => ({
    ...reader,
    list: () => call('list', () => list(reader)),
    search: (at, query) => call('search', () => reader.search(at, query)),
    flags: (at, uids) => call('flags', () => reader.flags(at, uids)),
    async *fetch(at, uids, bytes) {
      if (uids.length === 0) return;
      await reach('before fetch');
      for await (const message of reader.fetch(at, uids, bytes)) {
        const unreadable = message.raw && onlooker.unreadable?.raw.equals(message.raw);
        // Nothing is owed to deleted mail, nor to each message of the past that a first sweep samples.
        const needless =
          message.flags.has('\\deleted') ||
          (first && (message.flags.has('\\seen') || message.received <= onlooker.now - KEPT_MS));
        if (unreadable) met[needless ? 'raced' : 'failed'] = true;
        yield unreadable ? { uid: message.uid, flags: message.flags, received: 0 } : message;
      }
      await reach('after fetch');
    },
  });

  function writerOver(writer: Writer): Writer {
    const over = (name: string) => (at, uids, detail) =>
      call(name, async () => {
        if (step.refusing === name) {
          met.raced = true;
          return 'not now';
        }
        const refusal = await writer[name](at, uids, detail);
        await onlooker.written();
        return refusal;
      });
    return { ...writer, addKeyword: over('addKeyword'), transfer: over('transfer'), remove: over('remove') };
  }

  const files = memoryStateDir(world.files);
  const dir: StateDir = { ...files, write: (name, text) => call('write', () => files.write(name, text)) };
  const access: Access = (work) => world.access((reader, writer) => work(readerOver(reader), writerOver(writer)));
  return { dir, access, met };
}
