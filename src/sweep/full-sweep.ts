import type { Folder, Writer } from '../imap/mailbox.ts';
import type { Summary } from '../store/cursors.ts';
import type { Entry } from '../store/ledger.ts';
import { commit } from './commit.ts';
import { openErrands } from './errands.ts';
import { formIntents } from './intents.ts';
import { awaiting, judge } from './judge.ts';
import { type Pass, record, type Visit } from './pass.ts';
import { beginPass, catchUp } from './plan.ts';
import { addProblem } from './report.ts';
import type { Standing } from './training.ts';

export interface FullSweepOptions {
  backlog?: boolean;
  reviewAll: boolean;
  /** When the mailbox was last seen through. */
  swept?: number;
}

/** A dry run's whole ending: it says what would go. */
function rehearse(pass: Pass, moving: Entry[]): void {
  for (const { id, judgement } of moving) if (judgement) record(pass, { id, action: 'moved', ...judgement });
  pass.report.moved += moving.length;
}

function hasOwedWork(pass: Pass, mayMove: boolean): boolean {
  const isOwed = (entry: Entry): unknown =>
    entry.rescue ||
    entry.errand ||
    entry.leftover ||
    (entry.uid && entry.lesson) ||
    (mayMove && entry.side === 'moving');
  const { ledger, report } = pass;
  return !report.ok || ledger.where(isOwed).length > 0 || awaiting(pass, 'due').length > 0;
}

/** A sweep with something to do. Without a `writer` it is a dry run, and saves nothing either. */
export async function fullSweep(
  visit: Visit,
  writer: Writer | undefined,
  listing: Folder[],
  options: FullSweepOptions,
): Promise<Omit<Summary, 'basis' | 'reviewed'> & { standing: Standing }> {
  const pass = await beginPass(visit, listing, options.swept);
  const { ledger, training, report, account } = pass;
  const taught = await catchUp(pass, options);
  if (options.backlog) pass.horizon = Number.NEGATIVE_INFINITY;
  const { spam, braked } = await judge(pass);
  await formIntents(pass, spam);
  const mayMove = !braked && account.mode === 'move';
  const moving = mayMove ? ledger.where((entry) => entry.side === 'moving') : [];
  // Loaded before saving, so that a model that had to be rebuilt is saved.
  await training.filter();

  if (writer) await commit(pass, writer, taught, [...moving, ...(await openErrands(pass))]);
  else rehearse(pass, moving);
  const standing = await training.standing();
  const canJudgeHeld = !braked && !standing.missing && awaiting(pass, 'held').length > 0;
  const pending = canJudgeHeld || hasOwedWork(pass, mayMove);
  if (braked) addProblem(report, braked);
  return { cursors: ledger.data.cursors, pending, braked, standing };
}
