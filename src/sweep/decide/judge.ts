import type { Filter } from '../../learning/filter.ts';
import type { Entry } from '../../ledger/format.ts';
import { oweVerdict, settleVerdict } from '../../ledger/transitions.ts';
import type { Judgement, Rule } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';
import { attentionOf, hasKeyword, saysNotJunk } from '../observe/flags.ts';
import type { Message } from '../observe/messages.ts';
import { noteMiss } from '../observe/presence.ts';
import { brakeReason, currentTrials, noteGoodMail } from './brake.ts';

export interface Judged {
  /** What is to be moved, and why. */
  spam: Map<Entry, Judgement>;
  /** The reason for the brake, if that is on. */
  braked?: string;
}

/** Why a message may not be moved, whatever it holds and whoever sent it. */
function protectionOf({ entry, flags }: Message, horizon: number): Rule | undefined {
  if (hasKeyword(flags)) return 'pinned';
  if (entry.pinned) return saysNotJunk(flags) ? 'not-junk' : 'pinned';
  // Mail that was held was young enough when it came.
  return attentionOf(flags) ?? (entry.verdict === 'due' && entry.received < horizon ? 'too-old' : undefined);
}

/** Gives the judgement on spam. Other mail is settled, or held while the filter is learning. */
function judgeOne(context: Context, filter: Filter, message: Message, horizon: number): Judgement | undefined {
  const { entry, excerpt } = message;
  const { sender, name, subject } = excerpt;
  const { senders } = context;
  senders.noteReceived(excerpt, entry.received);
  const verdict = filter.missing() ? undefined : filter.judge(excerpt, senders, entry.id);
  const protection = protectionOf(message, horizon);
  const bySender = senders.rule(excerpt);
  const rule = protection ?? bySender ?? (verdict ? (verdict.rule ?? 'score') : 'learning');
  if (verdict && bySender === 'trusted' && !entry.pinned) noteGoodMail(context, entry.id, verdict.spam, sender);
  if (!protection && rule !== 'learning') context.journal.report.checked++;
  if (rule === 'learning') oweVerdict(entry, 'held');
  else settleVerdict(entry);

  const judgement = { sender, name, subject, folder: entry.folder, rule, score: verdict?.score, cut: verdict?.cut };
  if (rule === 'block' || (!protection && !bySender && verdict?.spam)) return judgement;
  context.journal.record({ id: entry.id, action: 'kept', ...judgement });
}

async function judgeAll(context: Context, entries: Entry[], horizon: number): Promise<[Entry, Judgement][]> {
  const filter = await context.training.filter();
  const spam: [Entry, Judgement][] = [];
  let done = 0;
  for await (const message of context.messages.read(entries)) {
    const judgement = 'missed' in message ? noteMiss(context, message) : judgeOne(context, filter, message, horizon);
    if (judgement) spam.push([message.entry, judgement]);
    context.progress('judging', ++done, entries.length);
  }
  return spam;
}

/** Good mail that failed a trial gets another once the filter has learnt something. */
async function retryFailedTrials(context: Context): Promise<void> {
  const { ledger, senders, training, messages } = context;
  const failed = new Map(currentTrials(context).good.flatMap((trial) => (trial.failed ? [[trial.id, trial]] : [])));
  const filter = await training.filter();
  for await (const message of messages.read(ledger.where(({ id }) => failed.has(id) && !training.has(id)))) {
    const { id } = message.entry;
    if ('missed' in message) noteMiss(context, message);
    else if (!filter.judge(message.excerpt, senders, id).spam) noteGoodMail(context, id, false, failed.get(id)?.sender);
  }
}

export function awaiting({ ledger }: Context, verdict: Entry['verdict']): Entry[] {
  const swept = new Set(ledger.data.cursors.filter(({ role }) => role === 'swept').map(({ folder }) => folder));
  return ledger.where((entry) => entry.verdict === verdict && entry.uid && swept.has(entry.folder));
}

/** Judges the mail that is `due`, and what was held if it can be judged now. */
export async function judge(context: Context, due: Entry[], horizon: number): Promise<Judged> {
  const { account, ledger, training, journal } = context;
  const held = awaiting(context, 'held');
  const fresh = await judgeAll(context, due, horizon);
  if (brakeReason(context)) await retryFailedTrials(context);
  ledger.data.trials = currentTrials(context);
  const canJudge = !brakeReason(context) && !(await training.filter()).missing();
  const spam = new Map([...fresh, ...(await judgeAll(context, canJudge ? held : [], horizon))]);

  // Held mail may have put the brake on.
  const braked = brakeReason(context);
  if (!braked && account.mode === 'move') return { spam };
  for (const [entry, judgement] of spam) {
    const { id } = entry;
    if (braked) oweVerdict(entry, 'held');
    journal.record(
      braked ? { id, action: 'kept', ...judgement, rule: 'braked' } : { id, action: 'observed', ...judgement },
    );
  }
  return { spam: new Map(), braked };
}
