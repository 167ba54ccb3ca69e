// Random sequences of what happens to many messages at once: housekeeping, restores, a second installation, and the
// chores that an account can ask for. Sweeps are killed at random, and an oracle says what may be learnt and moved.
import fc from 'fast-check';
import { expect } from 'vitest';
import { DAY, HOUR } from '../../src/base/time.ts';
import type { Account } from '../../src/config/account.ts';
import { MemoryMailbox, memoryStateDir } from '../../src/evaluate/memory-mailbox.ts';
import { identityOf } from '../../src/mail/identity.ts';
import { sweepWith } from '../../src/sweep/account.ts';
import { hold } from './hold.ts';
import { START } from './letters.ts';
import { ACCOUNT } from './memory-world.ts';
import { KEYWORD } from './world.ts';

const EXPIRY_DAYS = 5;
const THE_MAILBOX = { name: 'the mailbox' };

const one = fc.constantFrom;
const step = (name: string, fields = {}) =>
  // `kill` is the call of the following sweep at which it dies, if it makes so many.
  fc.record({ do: one(name), kill: fc.option(fc.nat(24), { nil: undefined }), ...fields }, { noNullPrototype: true });

export const heapSequences = fc.record({
  copies: fc.boolean(),
  settings: fc.record({
    rescueJunk: fc.boolean(),
    expireJunkDays: one(undefined, EXPIRY_DAYS),
    digest: one(undefined, 'daily'),
  }),
  steps: fc.array(
    fc.oneof(
      step('deliver', { kind: one('spam', 'ham'), to: one('INBOX', 'Junk'), count: one(1, 2, 11) }),
      step('empty Junk', { into: one(undefined, 'Trash', 'Limbo', 'Archive') }),
      step('restore', { batch: one(3, 99) }),
      step('rescue', { to: one('INBOX', 'Archive'), count: one(1, 2) }),
      step('rescue all'),
      step('move as another installation'),
      step('wait', { days: one(1, EXPIRY_DAYS + 1) }),
    ),
    { minLength: 2, maxLength: 7 },
  ),
});

class Server extends MemoryMailbox<{ raw: Buffer }> {
  constructor(
    override readonly copies: boolean,
    readonly clock: () => number,
  ) {
    super();
    for (const path of ['INBOX', 'Archive', 'Limbo']) this.addFolder(path);
    this.addFolder('Junk', { use: 'junk' });
    this.addFolder('Trash', { use: 'trash' });
  }

  override async transfer(at, uids, to) {
    if (!this.copies) return super.transfer(at, uids, to);
    for (const copy of this.pick(at, uids)) this.add(to, copy);
  }

  override async append(path, raw, flags = []) {
    this.add(path, { message: { raw }, flags, received: this.clock() });
  }

  in(path: string) {
    return [...this.folder(path).copies.values()];
  }
}

/** What is known of one message from outside. */
interface Story {
  name: string;
  raw: Buffer;
  id: string;
  kind: 'spam' | 'ham';
  from: string;
  /** Where the last step left it. Nowhere, if it was expunged. */
  place?: string;
  /** When it came to Junk. */
  junked?: number;
  byProvider?: boolean;
  /** The owner picked it out of Junk, into this folder. */
  rescuedTo?: string;
  /** Housekeeping has moved it, or we have brought it back: it stays, and is not learnt as good. */
  settled?: boolean;
}

class Heaps {
  now = START;
  readonly server: Server;
  readonly account: Account;
  readonly files = new Map<string, string>();
  readonly stories: Story[] = [];

  constructor(
    { copies, settings },
    readonly actions: Set<string>,
  ) {
    this.server = new Server(copies, () => this.now);
    this.account = { ...ACCOUNT, ...settings };
    for (let n = 0; n < 12; n++) this.deliver('ham', 'INBOX', ['\\Seen']);
    for (let n = 0; n < 14; n++) this.deliver('spam', 'Junk');
  }

  deliver(kind: Story['kind'], to: string, flags: string[] = []) {
    const n = this.stories.length;
    const domain = kind === 'ham' ? `friend${n % 3}.example` : `pest${n}.example`;
    const [from, words] = [`s${n}@${domain}`, kind === 'ham' ? 'agenda minutes ' : 'jackpot pills '];
    const checks = `Authentication-Results: mx.example.org; dmarc=pass header.from=${domain}`;
    const raw = Buffer.from(
      `${checks}\r\nReceived: by mx.example.org id ${n}\r\nFrom: ${from}\r\n\r\n${words.repeat(5)}\r\n`,
    );
    const story: Story = { name: `${kind} ${n}`, raw, id: identityOf(raw), kind, from, place: to };
    if (to === 'Junk') Object.assign(story, { junked: this.now, byProvider: this.files.size > 0 });
    this.stories.push(story);
    this.server.add(to, { message: story, flags, received: this.now });
    return story;
  }

  /** Moves mail as the owner does, or without `to` expunges it. */
  move(stories: Story[], to: string | undefined, facts: Partial<Story>) {
    for (const story of stories) {
      const copy = this.server.in(story.place).find(({ message }) => message === story);
      if (to) this.server.add(to, copy);
      this.server.folder(story.place).copies.delete(copy.uid);
      Object.assign(story, { place: to, ...facts });
    }
  }

  at = (place?: string) => this.stories.filter((story) => story.place === place);

  /** One sweep, which dies at its `kill`th call of the server or write of a file. */
  sweep(kill = Number.POSITIVE_INFINITY) {
    let calls = 0;
    const mortal = (target, names: string[]) =>
      new Proxy(target, {
        get(_, name: string) {
          const value = target[name];
          if (typeof value !== 'function') return value;
          if (!names.includes(name)) return value.bind(target);
          return async (...args) => {
            if (calls++ >= kill) throw new Error('killed');
            const result = await value.apply(target, args);
            if (calls++ >= kill) throw new Error('killed');
            return result;
          };
        },
      });
    const server = mortal(this.server, ['transfer', 'remove', 'append', 'addKeyword']);
    const dir = mortal(memoryStateDir(this.files), ['write']);
    return sweepWith(this.account, dir, (work) => work(server, server), { now: this.now });
  }

  async settle(kill?: number) {
    if (kill !== undefined) await this.sweep(kill);
    const { ok, error, fault, events } = await this.sweep();
    for (const { action } of events) this.actions.add(action);
    hold(4, ok || fault.code === 'braked', THE_MAILBOX, `failed for no reason: ${error}`);
    for (const story of this.stories) this.checkPlace(story);
    this.checkLessons();
    this.checkDigests();
    this.now += HOUR / 4;
  }

  checkPlace(story: Story) {
    const places = [...this.server.folders.keys()].flatMap((path) =>
      this.server.in(path).flatMap(({ message }) => (message === story ? path : [])),
    );
    hold(1, places.length === (story.place ? 1 : 0), story, `was in ${story.place}, and is in ${places}`);
    const [was, is] = [story.place, places[0]];
    story.place = is;
    if (was === is) return;
    const { rescueJunk, expireJunkDays } = this.account;
    if (was === 'INBOX' && is === 'Junk') {
      hold(2, story.junked === undefined, story, 'was moved to Junk again');
      story.junked = this.now;
    } else if (was === 'Junk' && is === 'Trash') {
      hold(1, this.now - story.junked >= expireJunkDays * DAY, story, 'expired too soon');
      story.settled = true;
    } else {
      const isAllowed = rescueJunk && story.kind === 'ham' && story.byProvider && !story.settled;
      hold(1, was === 'Junk' && is === 'INBOX' && isAllowed, story, `was moved from ${was} to ${is}`);
      story.settled = true;
    }
  }

  checkLessons() {
    const { lessons } = JSON.parse(this.files.get('lessons.json'));
    const trusted = JSON.parse(this.files.get('senders.json')).trusted.map(([address]) => address);
    for (const story of this.stories.filter(({ junked }) => junked !== undefined)) {
      const { label, grade } = lessons.find(({ id }) => id === story.id) ?? {};
      if (story.rescuedTo) hold(3, label === 'ham' && grade === 'said', story, `was rescued, and teaches ${label}`);
      else hold(3, label !== 'ham' || !story.settled, story, 'taught ham by housekeeping');
      hold(3, label !== 'spam' || grade !== 'said', story, 'taught spam as if the owner had dragged it');
      hold(3, trusted.includes(story.from) === (story.rescuedTo === 'INBOX'), story, 'has the wrong trust');
    }
  }

  checkDigests() {
    const times = this.server.in('INBOX').flatMap(({ message, received }) => ('id' in message ? [] : received));
    const isApart = times.every((time, n) => n === 0 || time - times[n - 1] > DAY - HOUR);
    hold(4, isApart && (this.account.digest || times.length === 0), THE_MAILBOX, 'got a digest too many');
  }

  async take(step) {
    const junk = this.at('Junk');
    switch (step.do) {
      case 'deliver':
        for (let n = 0; n < step.count; n++) this.deliver(step.kind, step.to);
        break;
      case 'empty Junk':
        // Fewer than ten that are filed in a folder are rescues.
        if (junk.length >= 10 || !/Limbo|Archive/.test(step.into)) this.move(junk, step.into, { settled: true });
        break;
      case 'restore': {
        const gone = this.at(undefined);
        for (const [n, story] of gone.length >= 10 ? gone.entries() : []) {
          story.place = 'INBOX';
          this.server.add('INBOX', { message: story, flags: [], received: this.now });
          if ((n + 1) % step.batch === 0) await this.sweep();
        }
        break;
      }
      case 'rescue':
        this.move(junk.slice(-step.count), step.to, { rescuedTo: step.to });
        break;
      case 'rescue all':
        this.move(junk, 'INBOX', { rescuedTo: 'INBOX' });
        break;
      case 'move as another installation': {
        const story = this.deliver('ham', 'INBOX');
        await this.settle();
        if (story.place !== 'INBOX') break;
        this.server.mark('INBOX', this.server.in('INBOX').find(({ message }) => message === story).uid, KEYWORD);
        this.move([story], 'Junk', { junked: this.now });
        break;
      }
      case 'wait':
        this.now += step.days * DAY;
        this.deliver('ham', 'INBOX');
    }
    await this.settle(step.kill);
  }
}

export async function holdHeapPromises(options: { seed: number; numRuns: number }) {
  const actions = new Set<string>();
  const property = fc.asyncProperty(heapSequences, async (sequence) => {
    const heaps = new Heaps(sequence, actions);
    await heaps.settle();
    for (const step of sequence.steps) await heaps.take(step);
  });
  await fc.assert(property, { unbiased: true, includeErrorInReport: true, ...options });
  expect([...actions]).toEqual(expect.arrayContaining(['housekeeping', 'auto-rescued', 'expired', 'digest']));
}
