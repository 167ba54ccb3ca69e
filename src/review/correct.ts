import { dirname, join } from 'node:path';
import { faultOf, faultText } from '../base/failure.ts';
import type { Account } from '../config/account.ts';
import { withWriter } from '../imap/connect.ts';
import { publishStanding } from '../learning/training.ts';
import { addWish, type Correction, WISHES } from '../ledger/wishes.ts';
import { withLock } from '../store/lock.ts';
import { openStateDir, type StateDir } from '../store/state-dir.ts';
import type { Access } from '../sweep/account.ts';
import { Journal } from '../sweep/report.ts';
import { type Swept, sweep } from '../sweep/sweep.ts';

export type { Correction };

export interface Corrected {
  id: string;
  /**
   * `already`: it was on that side. `pending`: the wish is saved, and the next sweep finishes what is left of it.
   * `trashed` and `gone`: it has been deleted. `failed`: it will not be done.
   */
  outcome: 'done' | 'already' | 'pending' | 'trashed' | 'gone' | 'failed';
  /** Where it is now. */
  folder?: string;
  error?: string;
}

function outcomeOf(id: string, correction: Correction, { ledger, granted }: Swept, error?: string): Corrected {
  const entry = ledger.entries.get(id);
  if (entry?.errand) return { id, outcome: 'pending', error: error ?? 'it was not seen to arrive' };
  if (!entry?.uid) return { id, outcome: 'gone' };
  const { folder } = entry;
  if (ledger.roleOf(entry) === 'trash') return { id, outcome: 'trashed', folder };
  if (entry.side === (granted.get(id) ?? (correction === 'spam' ? 'junk' : 'kept'))) {
    // A sweep that was running may have granted it first.
    return { id, outcome: granted.has(id) && !granted.get(id) ? 'already' : 'done', folder };
  }
  const stays = ledger.roleOf(entry) === 'spam' && `nothing is moved out of ${folder}. Drag it out in your mail client`;
  return { id, outcome: 'failed', folder, error: stays || (error ?? 'it was not seen to arrive') };
}

/** Carries out the saved wishes in the mailbox that `access` lends, and says what became of these messages. */
export async function correctWith(
  { account, dir, now = Date.now() }: { account: Account; dir: StateDir; now?: number },
  access: Access,
  ids: string[],
  correction: Correction,
): Promise<Corrected[]> {
  const journal = new Journal(account.name, now);
  let outcomes: Corrected[] = [];
  await access(async (reader, writer) => {
    const visit = { account, dir, reader, journal, now, progress: () => {} };
    const swept = await sweep(visit, writer, await reader.list(), { onlyWishes: true });
    await publishStanding(dir, swept.standing);
    outcomes = ids.map((id) => outcomeOf(id, correction, swept, journal.report.error));
  });
  return outcomes;
}

/** Puts messages on the side that the owner says they belong on. It throws only if that wish could not be saved. */
export async function correct(account: Account, ids: string[], correction: Correction): Promise<Corrected[]> {
  const { stateDir } = account;
  await withLock(dirname(join(stateDir, WISHES.name)), () => addWish(openStateDir(stateDir), ids, correction));
  const access: Access = (work) => withWriter(account, work);
  return withLock(stateDir, (dir) => correctWith({ account, dir }, access, ids, correction)).catch((error: unknown) =>
    ids.map((id) => ({ id, outcome: 'pending', error: faultText(faultOf(error)) })),
  );
}
