import pLimit from 'p-limit';
import type { Progress } from '../base/progress.ts';
import { DAY } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { withReader, withWriter } from '../imap/connect.ts';
import type { Reader, Writer } from '../imap/mailbox.ts';
import { CURSORS, type CursorsData } from '../store/cursors.ts';
import { openJson } from '../store/json-file.ts';
import { withLock } from '../store/lock.ts';
import { openStateDir, type StateDir } from '../store/state-dir.ts';
import type { Visit } from './context.ts';
import { basisOf, isIdle, isReviewDue } from './observe/idle.ts';
import { Journal, type SweepReport } from './report.ts';
import type { Task } from './sweep.ts';

/** A full sweep holds an account's lessons and model in memory, so only a few run at once. */
const inTurn = pLimit(6);

export interface SweepOptions {
  dryRun?: boolean;
  backlog?: boolean;
  /** Deliver a digest even if none is due. */
  digest?: boolean;
  /** Leave the warnings out if a quiet sweep has given them within a day. */
  quiet?: boolean;
  now?: number;
  progress?: Progress;
  /** Stops the sweep wherever it is. The next one finishes the job. */
  signal?: AbortSignal;
}

/** Lends a mailbox to `work`. Without a `writer`, nothing is changed on the server or on the state folder. */
export type Access = (work: (reader: Reader, writer?: Writer) => Promise<void>) => Promise<void>;

/** Sweeps, unless the mailbox is as `state` says that the last sweep left it. */
async function visitMailbox(visit: Visit, writer: Writer | undefined, state: CursorsData, task: Task): Promise<void> {
  const { journal, now } = visit;
  const { summary, swept, firstSwept } = state;
  const listing = await visit.reader.list();
  if (summary && !task.backlog && !task.digest && (await isIdle(visit, listing, summary))) {
    journal.report.junkFolder = summary.cursors.find(({ role }) => role === 'junk')?.folder;
    for (const warning of summary.warnings ?? []) journal.warn(warning);
  } else {
    // An idle sweep never loads the steps.
    const { sweep } = await import('./sweep.ts');
    const reviewAll = isReviewDue(visit, summary);
    const { standing, cursors, pending, braked, due } = await inTurn(() =>
      sweep(visit, writer, listing, { ...task, reviewAll, swept, firstSwept }),
    );
    Object.assign(state, standing);
    state.summary = {
      cursors,
      pending,
      braked,
      due,
      warnings: journal.report.warnings,
      basis: await basisOf(visit),
      reviewed: summary && !reviewAll ? summary.reviewed : now,
    };
  }
  journal.report.missing = state.missing;
  state.swept = now;
  state.firstSwept ??= now;
}

function noteOutcome(state: CursorsData, { ok, error, fault, checked, moved }: SweepReport, at: number): void {
  state.last = { at, error, fault, checked, moved };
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
  { dryRun, backlog, digest, quiet, now = Date.now(), progress = () => {}, signal }: SweepOptions = {},
): Promise<SweepReport> {
  const journal = new Journal(account.name, now);
  const { report } = journal;
  const fail = (error: unknown): void => journal.fail(error);
  const cursors = await openJson(dir, CURSORS);
  let braked: string | undefined;
  await access(async (reader, writer) => {
    await visitMailbox({ account, dir, reader, journal, now, progress }, writer, cursors.data, { backlog, digest });
    braked = cursors.data.summary?.braked;
  }).catch(fail);
  if (quiet && report.warnings) {
    if (Math.abs(now - (cursors.data.warned ?? 0)) < DAY) report.warnings = undefined;
    else cursors.data.warned = now;
  }
  // Being told to stop is not a failure of the account.
  if (!dryRun && !(signal?.aborted && !report.ok)) {
    noteOutcome(cursors.data, report, now);
    await cursors.save().catch(fail);
  }
  // The sweep did its work, so it is not counted as failed. But an account that is not filtering must say so.
  if (braked) journal.problem({ code: 'braked', cause: braked });
  return report;
}

export function failedReport({ name }: Account, error: unknown): SweepReport {
  const journal = new Journal(name, Date.now());
  journal.fail(error);
  return journal.report;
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
    return failedReport(account, error);
  }
}
