import { pMapIterable } from 'p-map';
import { Failure } from '../base/failure.ts';
import { printable } from '../base/printable.ts';
import type { Progress } from '../base/progress.ts';
import type { Account } from '../config/account.ts';
import type { Label } from '../filter/classifier.ts';
import { findFolder } from '../imap/find-folder.ts';
import { identityOf } from '../mail/identity.ts';
import { READ_AHEAD } from '../mail/limits.ts';
import { fetchToRead, parseMessage } from '../mail/parse.ts';
import { Senders } from '../senders/senders.ts';
import { appendHistory } from '../store/history.ts';
import { withLock } from '../store/lock.ts';
import type { Lesson } from './lessons.ts';
import { MAX_LESSONS, type Retainable, retain } from './retention.ts';
import { Training } from './training.ts';

/** Up to this many messages are corrections, and weigh as a drag does. More are an archive. */
const MAX_CORRECTIONS = 20;

export interface TrainReport {
  read: number;
  /** Lessons added or relabelled. */
  learned: number;
  /** Messages that had taught this already. */
  known: number;
  /** Messages left out because an account keeps only `MAX_LESSONS` of a label. */
  surplus: number;
  missing?: string;
}

/** Streams any number of messages, holding only those that would be kept as lessons. */
async function choose(
  label: Label,
  messages: AsyncIterable<Buffer>,
  progress: Progress,
): Promise<Pick<TrainReport, 'read' | 'surplus'> & { chosen: Lesson[] }> {
  const parse = async (raw: Buffer): Promise<Lesson & Retainable> => {
    const excerpt = await parseMessage(raw);
    return { id: identityOf(raw), label, grade: 'said', strong: false, excerpt, source: excerpt.source };
  };
  let chosen = new Map<string, Lesson & Retainable>();
  let read = 0;
  let surplus = 0;
  const trim = (): void => {
    const kept = retain([...chosen.values()]);
    surplus += chosen.size - kept.length;
    chosen = new Map(kept.map((lesson) => [lesson.id, lesson]));
  };
  for await (const lesson of pMapIterable(messages, parse, { concurrency: READ_AHEAD })) {
    progress('reading', ++read);
    chosen.set(lesson.id, lesson);
    if (chosen.size >= 2 * MAX_LESSONS) trim();
  }
  trim();
  return { chosen: [...chosen.values()], read, surplus };
}

export async function train(
  account: Account,
  label: Label,
  messages: AsyncIterable<Buffer>,
  progress: Progress,
): Promise<TrainReport> {
  const { chosen, read, surplus } = await choose(label, messages, progress);
  const strong = chosen.length <= MAX_CORRECTIONS;
  return withLock(account.stateDir, async (dir) => {
    const training = await Training.open(account, dir, progress);
    const lessons = chosen.map((lesson) => ({ ...lesson, strong }));
    const { learnt: learned, withdrawn } = await training.teach(lessons);
    const senders = await Senders.open(dir, account);
    for (const id of withdrawn) senders.withdraw(id);
    for (const { id, excerpt } of lessons) {
      if (label === 'spam') senders.noteJunked(id, excerpt);
      else senders.noteKept(id, excerpt, Math.min(excerpt.date || Date.now(), Date.now()));
    }
    await senders.save();
    const { missing } = await training.publish();
    const common = { at: Date.now(), action: 'learnt', cause: `trained-${label}`, folder: '' } as const;
    await appendHistory(
      dir,
      learned.map(({ id, excerpt: { sender, name, subject } }) => ({ ...common, id, sender, name, subject })),
    );
    return { read, learned: learned.length, known: read - surplus - learned.length, surplus, missing };
  });
}

export async function trainFolder(
  account: Account,
  label: Label,
  name: string,
  progress: Progress,
): Promise<TrainReport> {
  const { withReader } = await import('../imap/connect.ts');
  return withReader(account, async (reader) => {
    const listing = await reader.list();
    const folder = findFolder(listing, name);
    if (!folder?.status) {
      const known = listing.filter(({ status }) => status).map(({ path }) => printable(path));
      throw new Failure('usage', {
        code: 'no-such-folder',
        cause: `there is no folder ${name}: ${account.name} has ${known.join(', ')}`,
      });
    }
    const at = { folder: folder.path, validity: folder.status.validity };
    // Older mail than this would only be fetched to be left out.
    const uids = await reader.search(at, { newest: 2 * MAX_LESSONS });
    let unreadable = 0;
    async function* messages(): AsyncGenerator<Buffer> {
      for await (const { raw } of fetchToRead(uids, (some, bytes) => reader.fetch(at, some, bytes))) {
        if (raw) yield raw;
        else unreadable++;
      }
    }
    const report = await train(account, label, messages(), progress);
    if (unreadable === 0) return report;
    const cause = `learnt ${report.learned}, but the server could not deliver ${unreadable} more`;
    throw new Failure('temporary', { code: 'undelivered', cause });
  });
}
