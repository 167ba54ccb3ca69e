import type { Account } from '../config/account.ts';
import { withWriter } from '../imap/connect.ts';
import type { Writer } from '../imap/mailbox.ts';
import type { Entry } from '../ledger/format.ts';
import { type Event, readHistory } from '../store/history.ts';
import { withLock } from '../store/lock.ts';
import { commit } from '../sweep/commit.ts';
import { openErrands } from '../sweep/errands.ts';
import { INBOX } from '../sweep/folders.ts';
import { abandonMove } from '../sweep/intents.ts';
import type { Pass, Visit } from '../sweep/pass.ts';
import { beginPass, catchUp } from '../sweep/plan.ts';
import { emptyReport } from '../sweep/report.ts';
import { isVerdict } from './activity.ts';

/** `not-spam` and `spam` move and teach exactly as a drag does. `return` puts mail back for good without teaching. */
export type Correction = 'not-spam' | 'spam' | 'return';

export interface Corrected {
  id: string;
  /** `already`: it was on that side. `gone`: it is no longer where it was last seen. */
  outcome: 'done' | 'already' | 'gone' | 'failed';
  /** Where it is now. */
  folder?: string;
  error?: string;
}

const sideAfter = (correction: Correction): Entry['side'] => (correction === 'spam' ? 'junk' : 'kept');

/** Notes the owner's wish in the ledger. Says whether there was anything to do. */
function ask(pass: Pass, entry: Entry, correction: Correction, verdict?: Event): boolean {
  const { ledger, folders } = pass;
  if (correction === 'spam') {
    if (entry.side === 'junk') return false;
    Object.assign(entry, { side: 'kept', judgement: undefined, errand: { to: folders.junk, cause: 'dragged' } });
    return true;
  }
  const cause = correction === 'not-spam' ? 'rescued' : undefined;
  if (entry.side === 'junk') {
    const home = verdict && ledger.cursorOf(verdict.folder)?.role === 'swept' ? verdict.folder : INBOX;
    const judgement = { sender: verdict?.sender ?? '', subject: verdict?.subject ?? '', folder: home, rule: 'pinned' };
    Object.assign(entry, { pinned: true, errand: { to: home, cause }, judgement: cause ? undefined : judgement });
    return true;
  }
  // Mail that was only about to be moved, or would have been, is rescued where it lies.
  if (entry.pinned || (entry.side === 'kept' && verdict?.action !== 'observed')) return false;
  abandonMove(pass, entry);
  entry.lesson = cause;
  return true;
}

export async function correctWith(
  visit: Visit,
  writer: Writer,
  ids: string[],
  correction: Correction,
): Promise<Corrected[]> {
  const pass = await beginPass(visit, await visit.reader.list());
  // The owner may have moved the message since the last sweep.
  const taught = await catchUp(pass, {});
  const verdicts = new Map((await readHistory(visit.dir)).filter(isVerdict).map((event) => [event.id, event]));
  const entries = ids.flatMap((id) => pass.ledger.entries.get(id) ?? []);
  const asked = new Set(entries.filter((entry) => ask(pass, entry, correction, verdicts.get(entry.id))));
  const errands = await openErrands(pass);
  await commit(pass, writer, taught, errands);
  await pass.training.publish();

  return ids.map((id) => {
    const entry = pass.ledger.entries.get(id);
    if (entry?.side === sideAfter(correction)) {
      return { id, outcome: asked.has(entry) ? 'done' : 'already', folder: entry.folder };
    }
    if (!entry || !errands.includes(entry)) return { id, outcome: 'gone' };
    return { id, outcome: 'failed', error: visit.report.error ?? 'it was not seen to arrive' };
  });
}

/** Puts messages on the side that the owner says they belong on. */
export function correct(account: Account, ids: string[], correction: Correction): Promise<Corrected[]> {
  return withLock(account.stateDir, (dir) =>
    withWriter(account, (reader, writer) => {
      const visit = { account, dir, reader, report: emptyReport(account.name), now: Date.now(), progress: () => {} };
      return correctWith(visit, writer, ids, correction);
    }),
  );
}
