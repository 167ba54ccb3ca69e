import { DAY } from '../base/time.ts';
import type { Folder } from '../imap/mailbox.ts';
import { Training } from '../learning/training.ts';
import { type Entry, isUnderWay } from '../ledger/format.ts';
import { Ledger } from '../ledger/ledger.ts';
import { damaged } from '../store/json-file.ts';
import { LESSONS } from '../store/lessons.ts';
import { applyRules } from './apply-rules.ts';
import { gather } from './arrivals.ts';
import { assignRoles } from './folders.ts';
import { reviewKeptMail } from './kept-mail.ts';
import { learn } from './learn.ts';
import { Messages } from './messages.ts';
import type { Pass, Visit } from './pass.ts';
import { choosePastHam } from './past.ts';
import { addProblem } from './report.ts';
import { settleRescues } from './rescues.ts';

/** Mail older than this at the previous sweep is never moved. */
const AGE_LIMIT_MS = 7 * DAY;

export async function beginPass(visit: Visit, listing: Folder[], swept = visit.now): Promise<Pass> {
  const { account, dir, report, now } = visit;
  const [ledger, training] = await Promise.all([Ledger.open(dir), Training.open(account, dir, visit.progress)]);
  ledger.checkMailbox(account);
  if (!training.lessons.found && ledger.where((entry) => entry.taught).length > 0) {
    throw damaged(dir.pathOf(LESSONS.name), 'it is missing');
  }
  const folders = assignRoles(listing, account, ledger.data.cursors.find(({ role }) => role === 'junk')?.folder);
  for (const problem of folders.problems) addProblem(report, problem);
  report.junkFolder = folders.junk;
  const first = ledger.data.mailbox === undefined;
  ledger.data.mailbox = { host: account.host, user: account.user };
  const previous = Math.min(swept, now);
  const messages = new Messages(visit, ledger);
  return {
    ...visit,
    folders,
    ledger,
    training,
    messages,
    resumed: new Set(ledger.where(isUnderWay)),
    first,
    previous,
    horizon: previous - AGE_LIMIT_MS,
    recorded: 0,
  };
}

/**
 * Finds out what has happened since the last sweep and learns from it, all in memory. Gives the entries that have
 * taught. Kept mail is reviewed in the folders that are open anyway, or with `reviewAll` in every one.
 */
export async function catchUp(pass: Pass, options: { backlog?: boolean; reviewAll?: boolean }): Promise<Entry[]> {
  const { data } = pass.ledger;
  const gathered = await gather(pass, options.backlog ?? false);
  // A message can leave Junk just before one snapshot, and reach the inbox just after it.
  applyRules(pass, { ...gathered, junkGap: gathered.junkGap || data.junkGap === true });
  data.junkGap = gathered.junkGap || undefined;
  if (pass.first) await choosePastHam(pass);
  await settleRescues(pass);
  const active = new Set(gathered.sightings.map(({ folder }) => folder));
  await reviewKeptMail(pass, ({ folder, role }) => options.reviewAll || role === 'swept' || active.has(folder));
  return learn(pass);
}
