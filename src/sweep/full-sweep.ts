import type { Folder, Writer } from '../imap/mailbox.ts';
import type { Standing } from '../learning/training.ts';
import { type Entry, isUnderWay } from '../ledger/format.ts';
import type { Summary } from '../store/cursors.ts';
import { commit } from './commit.ts';
import { openErrands } from './errands.ts';
import { formIntents } from './intents.ts';
import { awaiting, judge } from './judge.ts';
import { type Pass, record, type Visit } from './pass.ts';
import { beginPass, catchUp } from './plan.ts';
import { addProblem } from './report.ts';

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

const mayMove = ({ account }: Pass, braked?: string): boolean => !braked && account.mode === 'move';

/** Gives the reason for the brake, if that is on. Moves that were `tried` in this sweep wait for the next. */
async function judgeAndMove(
  pass: Pass,
  writer: Writer | undefined,
  taught: Entry[],
  tried = new Set<Entry>(),
): Promise<string | undefined> {
  const { spam, braked } = await judge(pass);
  await formIntents(pass, spam);
  const isUntried = (entry: Entry): boolean => !tried.has(entry);
  const moving = mayMove(pass, braked) ? pass.ledger.where((entry) => entry.side === 'moving' && isUntried(entry)) : [];
  // Loaded before saving, so that a model that had to be rebuilt is saved.
  await pass.training.filter();
  if (writer) await commit(pass, writer, taught, [...moving, ...(await openErrands(pass)).filter(isUntried)]);
  else rehearse(pass, moving);
  return braked;
}

function hasOwedWork(pass: Pass, braked?: string): boolean {
  const isOwed = (entry: Entry): unknown =>
    entry.rescue ||
    entry.errand ||
    entry.leftover ||
    (entry.uid && entry.lesson) ||
    (mayMove(pass, braked) && entry.side === 'moving');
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
  const { ledger, training, report } = pass;
  const taught = await catchUp(pass, options);
  if (options.backlog) pass.horizon = Number.NEGATIVE_INFINITY;
  let braked = await judgeAndMove(pass, writer, taught);
  // A correction that was finished just now may have been the lesson that held mail was waiting for.
  if (!braked && awaiting(pass, 'held').length > 0 && !(await training.filter()).missing()) {
    braked = await judgeAndMove(pass, writer, [], new Set(ledger.where(isUnderWay)));
  }
  const pending = hasOwedWork(pass, braked);
  if (braked) addProblem(report, braked);
  return { cursors: ledger.data.cursors, pending, braked, standing: await training.standing() };
}
