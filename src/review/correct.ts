import type { Account } from '../config/account.ts';
import { withWriter } from '../imap/connect.ts';
import type { Writer } from '../imap/mailbox.ts';
import { publishStanding } from '../learning/training.ts';
import { withLock } from '../store/lock.ts';
import type { Correction } from '../sweep/act/intents.ts';
import type { Visit } from '../sweep/context.ts';
import { Journal } from '../sweep/report.ts';
import { sweep } from '../sweep/sweep.ts';

export type { Correction };

export interface Corrected {
  id: string;
  /** `already`: it was on that side. `gone`: it is no longer where it was last seen. */
  outcome: 'done' | 'already' | 'gone' | 'failed';
  /** Where it is now. */
  folder?: string;
  error?: string;
}

export async function correctWith(
  visit: Visit,
  writer: Writer,
  ids: string[],
  correction: Correction,
): Promise<Corrected[]> {
  const wishes = new Map(ids.map((id) => [id, correction]));
  const { entries, granted, standing } = await sweep(visit, writer, await visit.reader.list(), { wishes });
  await publishStanding(visit.dir, standing);
  return ids.map((id) => {
    const entry = entries.get(id);
    if (entry?.side === (correction === 'spam' ? 'junk' : 'kept')) {
      return { id, outcome: granted.includes(id) ? 'done' : 'already', folder: entry.folder };
    }
    if (!entry?.errand) return { id, outcome: 'gone' };
    return { id, outcome: 'failed', error: visit.journal.report.error ?? 'it was not seen to arrive' };
  });
}

/** Puts messages on the side that the owner says they belong on. */
export function correct(account: Account, ids: string[], correction: Correction): Promise<Corrected[]> {
  return withLock(account.stateDir, (dir) =>
    withWriter(account, (reader, writer) => {
      const now = Date.now();
      const visit = { account, dir, reader, journal: new Journal(account.name, now), now, progress: () => {} };
      return correctWith(visit, writer, ids, correction);
    }),
  );
}
