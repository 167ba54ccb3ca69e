import type { Filter } from '../learning/filter.ts';
import type { Entry } from '../ledger/format.ts';
import type { Judgement, Rule } from '../store/vocabulary.ts';
import { checkBrake, noteGoodMail } from './brake.ts';
import { attentionOf, hasKeyword, saysNotJunk } from './flags.ts';
import type { Read } from './messages.ts';
import { type Pass, record } from './pass.ts';
import { senderRule } from './trust.ts';

/** Why a message may not be moved, whatever it holds and whoever sent it. */
function protectionOf({ horizon }: Pass, { entry, flags }: Read): Rule | undefined {
  if (hasKeyword(flags)) return 'pinned';
  if (entry.pinned) return saysNotJunk(flags) ? 'not-junk' : 'pinned';
  // Mail that was held was young enough when it came.
  return attentionOf(flags) ?? (entry.verdict === 'due' && entry.received < horizon ? 'too-old' : undefined);
}

function judgeOne(pass: Pass, filter: Filter, message: Read): { judgement: Judgement; spam: boolean } {
  const { entry, excerpt } = message;
  const verdict = filter.missing() ? undefined : filter.judge(excerpt);
  const protection = protectionOf(pass, message);
  const bySender = senderRule(pass, message);
  const rule = protection ?? bySender ?? (verdict ? 'score' : 'learning');
  if (verdict && bySender === 'trusted' && !entry.pinned) noteGoodMail(pass, entry.id, verdict.spam, excerpt.sender);
  if (!protection && rule !== 'learning') pass.report.checked++;
  const { sender, subject } = excerpt;
  return {
    judgement: { sender, subject, folder: entry.folder, rule, score: verdict?.score, cut: verdict?.cut },
    spam: rule === 'block' || (rule === 'score' && verdict?.spam === true),
  };
}

export function awaiting({ ledger }: Pass, verdict: Entry['verdict']): Entry[] {
  const swept = new Set(ledger.data.cursors.filter(({ role }) => role === 'swept').map(({ folder }) => folder));
  return ledger.where((entry) => entry.verdict === verdict && entry.uid && swept.has(entry.folder));
}

/** Gives the spam among `entries`, each with its `judgement`. The rest are settled, or held while it is learning. */
async function judgeAll(pass: Pass, entries: Entry[]): Promise<Entry[]> {
  const found: Entry[] = [];
  if (entries.length === 0) return found;
  const filter = await pass.training.filter();
  let done = 0;
  for await (const message of pass.messages.read(entries)) {
    const { entry } = message;
    const { judgement, spam } = judgeOne(pass, filter, message);
    pass.progress('judging', ++done, entries.length);
    entry.verdict = judgement.rule === 'learning' ? 'held' : undefined;
    if (spam) found.push(Object.assign(entry, { judgement }));
    else record(pass, { id: entry.id, action: 'kept', ...judgement });
  }
  return found;
}

/** Good mail that failed a trial gets another once the filter has learnt something. */
async function retryFailedTrials(pass: Pass): Promise<void> {
  const { ledger, training, messages } = pass;
  const failed = new Map(ledger.data.trials.good.filter((trial) => trial.failed).map((trial) => [trial.id, trial]));
  const filter = await training.filter();
  for await (const { entry, excerpt } of messages.read(ledger.where(({ id }) => failed.has(id) && !training.has(id)))) {
    if (!filter.judge(excerpt).spam) noteGoodMail(pass, entry.id, false, failed.get(entry.id)?.sender);
  }
}

/** Judges what is owed a verdict. Gives the spam to move, and the reason for the brake if that is on. */
export async function judge(pass: Pass): Promise<{ spam: Entry[]; braked?: string }> {
  const held = awaiting(pass, 'held');
  let spam = await judgeAll(pass, awaiting(pass, 'due'));
  if (checkBrake(pass)) await retryFailedTrials(pass);
  if (held.length > 0 && !checkBrake(pass) && !(await pass.training.filter()).missing()) {
    spam = spam.concat(await judgeAll(pass, held));
  }
  const braked = checkBrake(pass);
  if (!braked && pass.account.mode === 'move') return { spam };

  for (const entry of spam) {
    const { id, judgement } = entry;
    Object.assign(entry, { judgement: undefined, verdict: braked ? 'held' : undefined });
    if (!judgement) continue;
    record(
      pass,
      braked ? { id, action: 'kept', ...judgement, rule: 'braked' } : { id, action: 'observed', ...judgement },
    );
  }
  return { spam: [], braked };
}
