import { messageOf } from '../base/failure.ts';
import type { Account } from '../config/account.ts';
import type { Evidence, Label } from '../filter/classifier.ts';
import { withOrigin } from '../learning/filter/facts.ts';
import type { Reason, Verdict } from '../learning/filter.ts';
import { Training } from '../learning/training.ts';
import { Ledger } from '../ledger/ledger.ts';
import type { Excerpt } from '../mail/excerpt.ts';
import { identityOf } from '../mail/identity.ts';
import { fetchToRead, parseMessage } from '../mail/parse.ts';
import { Senders } from '../senders/senders.ts';
import type { Event } from '../store/history.ts';
import { openStateDir } from '../store/state-dir.ts';
import type { Rule } from '../store/vocabulary.ts';
import { eventsOf } from './activity.ts';

const FEATURES_EACH_WAY = 10;

export interface Explanation {
  id: string;
  /** What happened to it, oldest first. */
  events: Event[];
  /** Where it was last seen. */
  place?: { folder: string; side: 'kept' | 'moving' | 'junk'; pinned: boolean; received: number };
  lesson?: { label: Label; strong: boolean };
  excerpt?: Excerpt;
  /** Why there is no `excerpt`. */
  unavailable?: string;
  /** By the filter as it is now, which may have learnt since. */
  verdict?: Verdict;
  /** What its sender alone would decide now. */
  senderRule?: Rule;
  /** What the filter needs before it can judge. */
  missing?: string;
  /** Heaviest first. */
  reasons: Reason[];
  evidence: Evidence[];
}

async function fetchRaw(account: Account, ledger: Ledger, id: string): Promise<Buffer> {
  const entry = ledger.entries.get(id);
  const at = entry?.uid && ledger.cursorOf(entry.folder);
  let found: Buffer | undefined;
  if (entry && at) {
    const { withReader } = await import('../imap/connect.ts');
    await withReader(account, async (reader) => {
      for await (const { raw } of fetchToRead([entry.uid], (uids, bytes) => reader.fetch(at, uids, bytes))) found = raw;
    });
  }
  if (!found || identityOf(found) !== id) throw new Error('it is no longer where it was last seen');
  return found;
}

/** Explains a known message by its id, or any message by its bytes. Nothing is changed. */
export async function explain(
  account: Account,
  message: string | Buffer,
  count = FEATURES_EACH_WAY,
): Promise<Explanation> {
  const id = typeof message === 'string' ? message : identityOf(message);
  const dir = openStateDir(account.stateDir);
  const [ledger, training, history] = await Promise.all([
    Ledger.open(dir),
    Training.open(account, dir),
    eventsOf(account),
  ]);
  const entry = ledger.entries.get(id);
  const lesson = training.lessons.get(id);
  const explanation: Explanation = {
    id,
    events: history.filter((event) => event.id === id),
    place: entry && { folder: entry.folder, side: entry.side, pinned: entry.pinned ?? false, received: entry.received },
    lesson: lesson && { label: lesson.label, strong: lesson.strong },
    reasons: [],
    evidence: [],
  };

  let raw = typeof message === 'string' ? undefined : message;
  try {
    if (!raw && !lesson) raw = await fetchRaw(account, ledger, id);
  } catch (error) {
    explanation.unavailable = messageOf(error);
  }
  const excerpt = raw ? await parseMessage(raw) : lesson && training.lessons.unpack(lesson).excerpt;
  if (!excerpt) return explanation;
  const [filter, senders] = await Promise.all([training.filter(), Senders.open(dir, account)]);
  return {
    ...explanation,
    excerpt,
    verdict: filter.judge(excerpt, senders, id),
    reasons: filter.reasons(excerpt, senders, id),
    senderRule: senders.rule(withOrigin(excerpt)),
    missing: filter.missing(),
    evidence: filter.explain(excerpt, count),
  };
}
