import { hash } from 'node:crypto';
import { Failure } from '../base/failure.ts';
import type { Progress } from '../base/progress.ts';
import { DAY } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { complete } from '../config/complete.ts';
import type { Label } from '../filter/classifier.ts';
import type { StateDir } from '../store/state-dir.ts';
import { sweepWith } from '../sweep/account.ts';
import type { SweepReport } from '../sweep/report.ts';
import type { Fate, Habit, Place } from './habits.ts';
import { MemoryMailbox, memoryStateDir } from './memory-mailbox.ts';

export interface LabelledMessage {
  label: Label;
  readonly raw: Buffer;
}

/** A swept mailbox, as its provider and its owner use it. */
export interface OwnedMailbox {
  deliver(message: LabelledMessage, to: Fate, received: number): Promise<void>;
  sweep(now: number): Promise<SweepReport>;
  isInJunk(message: LabelledMessage): Promise<boolean>;
  leave(message: LabelledMessage, from: Place, to: Fate): Promise<void>;
}

export interface Calendar {
  /** How many of the first messages are the mailbox's past. */
  history: number;
  perDay: number;
  /** The time of the first sweep. */
  start?: number;
}

/** A message that was delivered to the inbox, and whether the next sweep moved it. */
export interface Delivery {
  label: Label;
  moved: boolean;
}

/** Fixed, so that a replay gives the same result on any day. */
const START = Date.UTC(2026, 0, 1);
/** The past is too old to be moved, so only new mail is counted. */
const PAST_ENDS_MS = 10 * DAY;

/** From 0 to 1, and the same in every replay. */
const chanceOf = (position: number): number => hash('sha256', String(position), 'buffer').readUInt32BE() / 2 ** 32;

/** After a first sweep of the past, each day mail arrives, one sweep runs, and then the owner acts. */
export async function playHabit(
  habit: Habit,
  messages: LabelledMessage[],
  mailbox: OwnedMailbox,
  { history, perDay, start = START }: Calendar,
  progress: Progress = () => {},
): Promise<Delivery[]> {
  const timeOf = (position: number): number => start + Math.floor(((position - history) * DAY) / perDay);
  const sweep = async (now: number): Promise<void> => {
    const { failure, error } = await mailbox.sweep(now);
    if (failure)
      throw new Failure('permanent', { code: 'replay-failed', cause: `a sweep of the replay failed: ${error}` });
  };
  for (const [position, message] of messages.slice(0, history).entries()) {
    const fate = habit.past[message.label];
    if (fate) await mailbox.deliver(message, fate, timeOf(position) - PAST_ENDS_MS);
  }
  await sweep(start);

  const deliveries: Delivery[] = [];
  for (let first = history; first < messages.length; first += perDay) {
    const delivered: LabelledMessage[] = [];
    for (const [offset, message] of messages.slice(first, first + perDay).entries()) {
      const junked = chanceOf(first + offset) < (habit.junked?.[message.label] ?? 0);
      await mailbox.deliver(message, { place: junked ? 'Junk' : 'INBOX', read: false }, timeOf(first + offset));
      if (!junked) delivered.push(message);
    }
    await sweep(timeOf(first + perDay));
    for (const message of delivered) {
      const { label } = message;
      const moved = await mailbox.isInJunk(message);
      deliveries.push({ label, moved });
      if (!moved) await mailbox.leave(message, 'INBOX', habit.inbox[label]);
      else if (label === 'ham' && habit.rescue) await mailbox.leave(message, 'Junk', habit.rescue);
    }
    progress('Replaying', Math.min(first + perDay, messages.length), messages.length);
  }
  return deliveries;
}

/** A mailbox and a state folder in memory, swept by the code that sweeps a real one. */
export class ReplayMailbox extends MemoryMailbox<LabelledMessage> implements OwnedMailbox {
  readonly dir: StateDir;
  readonly account: Account;

  constructor(settings: Partial<Account> = {}, dir = memoryStateDir()) {
    super();
    this.dir = dir;
    const login = { user: 'owner@replay.invalid', host: 'replay.invalid', password: 'unused' };
    this.account = { ...(complete(login, {}, { file: '', state: '' }) as Account), ...settings };
    this.addFolder('INBOX');
    this.addFolder('Junk', { use: 'junk', guess: 'junk' });
    this.addFolder('Trash', { use: 'trash', guess: 'trash' });
  }

  async deliver(message: LabelledMessage, { place, read }: Fate, received: number): Promise<void> {
    this.add(place, { message, flags: read ? ['\\Seen'] : [], received });
  }

  sweep(now: number): Promise<SweepReport> {
    return sweepWith(this.account, this.dir, (work) => work(this, this), { now });
  }

  async isInJunk(message: LabelledMessage): Promise<boolean> {
    return this.#uidOf(message, 'Junk') !== undefined;
  }

  async leave(message: LabelledMessage, from: Place, { place, read }: Fate): Promise<void> {
    const uid = this.#uidOf(message, from) ?? 0;
    if (read) this.mark(from, uid, '\\Seen');
    const copy = this.folder(from).copies.get(uid);
    if (copy && place !== from) this.move(from, copy, place);
  }

  /** What is looked for has just arrived, so the search starts at the newest. */
  #uidOf(message: LabelledMessage, place: Place): number | undefined {
    const { copies, next } = this.folder(place);
    for (let uid = next - 1; uid > 0; uid--) if (copies.get(uid)?.message === message) return uid;
    return undefined;
  }
}
