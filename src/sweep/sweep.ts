import pLimit from 'p-limit';
import type { Progress } from '../base/progress.ts';
import type { Account } from '../config/account.ts';
import { withReader, withWriter } from '../imap/connect.ts';
import type { Reader, Writer } from '../imap/mailbox.ts';
import { CURSORS, type CursorsData } from '../store/cursors.ts';
import { openJson } from '../store/json-file.ts';
import { withLock } from '../store/lock.ts';
import { openStateDir, type StateDir } from '../store/state-dir.ts';
import { basisOf, isIdle, isReviewDue } from './idle.ts';
import type { Visit } from './pass.ts';
import { addFailure, addProblem, emptyReport, type SweepReport } from './report.ts';

/** A full sweep holds an account's lessons and model in memory, so only a few run at once. */
const inTurn = pLimit(6);

export interface SweepOptions {
  dryRun?: boolean;
  backlog?: boolean;
  now?: number;
  progress?: Progress;
  /** Stops the sweep wherever it is. The next one finishes the job. */
  signal?: AbortSignal;
}

/** Lends a mailbox to `work`. Without a `writer`, nothing is changed on the server or on the state folder. */
export type Access = (work: (reader: Reader, writer?: Writer) => Promise<void>) => Promise<void>;

async function visitMailbox(visit: Visit, writer: Writer | undefined, state: CursorsData, backlog?: boolean) {
  const { report, now } = visit;
  const { summary, swept } = state;
  const listing = await visit.reader.list();
  if (summary && !backlog && (await isIdle(visit, listing, summary))) {
    if (summary.braked) addProblem(report, summary.braked);
  } else {
    const { fullSweep } = await import('./full-sweep.ts');
    const reviewAll = isReviewDue(visit, summary);
    const { standing, ...left } = await inTurn(() => fullSweep(visit, writer, listing, { backlog, reviewAll, swept }));
    Object.assign(state, standing);
    state.summary = { ...left, basis: await basisOf(visit), reviewed: summary && !reviewAll ? summary.reviewed : now };
  }
  report.missing = state.missing;
  state.swept = now;
}

function noteOutcome(state: CursorsData, { ok, error, checked, moved }: SweepReport, at: number): void {
  state.last = { at, error, checked, moved };
  if (ok) state.succeeded = at;
  state.totals.sweeps++;
  state.totals.failures += ok ? 0 : 1;
  state.totals.moved += moved;
}

/** One sweep of the mailbox that `access` lends, with the state on `dir`. */
export async function sweepWith(
  account: Account,
  dir: StateDir,
  access: Access,
  { dryRun, backlog, now = Date.now(), progress = () => {}, signal }: SweepOptions = {},
): Promise<SweepReport> {
  const report = emptyReport(account.name);
  const fail = (error: unknown): void => addFailure(report, error);
  const cursors = await openJson(dir, CURSORS);
  await access((reader, writer) =>
    visitMailbox({ account, dir, reader, report, now, progress }, writer, cursors.data, backlog),
  ).catch(fail);
  // Being told to stop is not a failure of the account.
  if (dryRun || (signal?.aborted && !report.ok)) return report;
  noteOutcome(cursors.data, report, now);
  await cursors.save().catch(fail);
  return report;
}

/** One pass over an account. It never throws: a failure is in the report. */
export async function sweepAccount(account: Account, options: SweepOptions = {}): Promise<SweepReport> {
  const { stateDir } = account;
  const { dryRun, signal } = options;
  try {
    if (dryRun) return await sweepWith(account, openStateDir(stateDir), (work) => withReader(account, work), options);
    const access: Access = (work) => withWriter(account, work, signal);
    return await withLock(stateDir, (dir) => sweepWith(account, dir, access, options), signal);
  } catch (error) {
    const report = emptyReport(account.name);
    addFailure(report, error);
    return report;
  }
}
