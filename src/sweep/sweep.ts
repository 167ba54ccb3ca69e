import { nextDigestAt } from '../digest/schedule.ts';
import type { Folder, Writer } from '../imap/mailbox.ts';
import { type Entry, isUnderWay } from '../ledger/format.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { settleLesson } from '../ledger/transitions.ts';
import type { Summary } from '../store/cursors.ts';
import type { Standing } from '../store/lessons.ts';
import { intendChores, markAges } from './act/chores.ts';
import { deliverDigest, settleDigest } from './act/digest.ts';
import { intendMoves, openErrands } from './act/intents.ts';
import { createJunk, makeMoves } from './act/moves.ts';
import { markRescues, prune, removeLeftovers } from './act/tidy.ts';
import { type Granted, grantWishes } from './act/wishes.ts';
import { type Context, openContext, saveLedger, type Visit } from './context.ts';
import { actionOf, applyRules, reopenDuplicates } from './decide/apply-rules.ts';
import { awaiting, judge } from './decide/judge.ts';
import { learn } from './decide/learn.ts';
import { warnOfLearning } from './decide/learning-warnings.ts';
import { weighNewcomers } from './decide/newcomers.ts';
import { settleRescues, withoutRestored } from './decide/rescues.ts';
import { gather } from './observe/arrivals.ts';
import { followDepartures, withDepartures } from './observe/departures.ts';
import { choosePastHam, finishPast } from './observe/first-sweep.ts';
import { reviewKeptMail } from './observe/kept-mail.ts';
import { readSent } from './observe/sent.ts';
import { takeSnapshot } from './observe/snapshot.ts';

export interface Task {
  backlog?: boolean;
  /** Deliver a digest even if none is due. */
  digest?: boolean;
  /** Look at kept mail in every folder, not only in those that are open anyway. */
  reviewAll?: boolean;
  /** When the mailbox was last seen through. */
  swept?: number;
  firstSwept?: number;
  /** Someone is waiting for a correction, so new mail is left to the next sweep. */
  onlyWishes?: boolean;
}

export interface Swept extends Omit<Summary, 'basis' | 'reviewed'> {
  standing: Standing;
  granted: Granted;
  ledger: Ledger;
}

/** The six steps of docs/architecture.md. It can be cut anywhere. Without a `writer` it is a dry run. */
export async function sweep(visit: Visit, writer: Writer | undefined, listing: Folder[], task: Task): Promise<Swept> {
  const context = await openContext(visit);
  const { ledger, training, journal } = context;

  // 1. Snapshot the folders.
  const snapshot = await takeSnapshot(context, listing, task.swept);
  const horizon = task.backlog ? Number.NEGATIVE_INFINITY : snapshot.horizon;

  // 2. Gather what has happened, and note in the ledger the work that it calls for.
  await readSent(context, snapshot);
  const changes = await withDepartures(context, snapshot, await gather(context, snapshot, task.backlog));
  if (task.backlog) await reopenDuplicates(context, changes.sightings);
  const newcomers = applyRules(context, await withoutRestored(context, changes.sightings));
  const trashed = await followDepartures(context, changes);
  await weighNewcomers(context, snapshot, changes, newcomers);
  const past = snapshot.first || snapshot.upgraded ? await choosePastHam(context, snapshot.folders) : undefined;
  await settleRescues(context, snapshot, newcomers, trashed);
  const active = new Set(changes.sightings.map(({ folder }) => folder));
  await reviewKeptMail(context, ({ folder, role }) => task.reviewAll || role === 'swept' || active.has(folder));
  await settleDigest(context);
  const granted = await grantWishes(context, snapshot, task.onlyWishes);

  // A correction teaches once it is carried out, and held mail may be waiting for that lesson: hence a second round.
  let tried: Set<Entry> | undefined;
  let braked: string | undefined;
  let standing: Standing;
  for (;;) {
    // 3. Learn, judge, and note the moves to make. So far all is in memory, and here a dry run ends.
    const taught = await learn(context, snapshot.ignored);
    if (past && !tried) journal.report.past = finishPast(context, snapshot.folders, past);
    const judged = task.onlyWishes ? undefined : await judge(context, tried ? [] : awaiting(context, 'due'), horizon);
    braked = judged?.braked;
    standing = await training.standing();
    if (judged && !braked && !tried) await intendChores(context, snapshot, taught);
    const spam = judged ? await intendMoves(context, judged) : [];
    const moves = [...spam, ...(await openErrands(context))].filter((entry) => !tried?.has(entry));
    if (!writer) {
      for (const it of moves) if (it.judgement) journal.record({ id: it.id, action: actionOf(it), ...it.judgement });
      break;
    }

    // 4. Save the intents. The ledger that owes the lessons goes first, so that a kill between the two loses neither.
    if (!ledger.junk) await createJunk(context, writer, snapshot.folders.junk);
    if (taught.length > 0 || moves.length > 0) await saveLedger(context);
    await training.save();
    taught.forEach(settleLesson);

    // 5. Move, and tidy up.
    await makeMoves(context, writer, moves, snapshot.resumed);
    await removeLeftovers(context, writer);
    await markRescues(context, writer);
    await prune(context);
    markAges(context);

    // 6. Save what was done.
    await saveLedger(context);
    if (tried || ledger.where((entry) => entry.lesson && entry.uid && !entry.failures).length === 0) break;
    tried = new Set(ledger.where(isUnderWay));
  }
  await warnOfLearning(context, task.firstSwept);
  if (!task.onlyWishes) await deliverDigest(context, writer, task.digest);

  const due = nextDigestAt(context.account.digest, ledger.data.digests?.at);
  const pending = hasOwedWork(context, braked);
  return {
    cursors: ledger.data.cursors,
    pending,
    braked,
    due: due && due > context.now ? due : undefined,
    standing,
    granted,
    ledger,
  };
}

function hasOwedWork(context: Context, braked?: string): boolean {
  const { account, ledger, journal } = context;
  const mayMove = !braked && account.mode === 'move';
  const isOwed = ({ rescue, errand, leftover, uid, lesson, side }: Entry): unknown =>
    rescue || errand || leftover || (uid && lesson) || (mayMove && side === 'moving');
  return !journal.report.ok || ledger.where(isOwed).length > 0 || awaiting(context, 'due').length > 0;
}
