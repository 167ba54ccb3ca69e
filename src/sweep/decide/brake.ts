import { DAY } from '../../base/time.ts';
import type { Trial } from '../../ledger/format.ts';
import type { Judgement } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';

const WINDOW = { good: 20, moves: 50 };
/** Only failures grow old: were the passes around them to go first, a few would look like many. */
const FAILURES_LAST_MS = 7 * DAY;
const MAX_FAILED_SHARE = 1 / 5;
/** A share means something from this many trials on, or from this many failures. */
const ENOUGH_TRIALS = 10;
const ENOUGH_FAILURES = 5;
/** This much good mail judged rightly since the last failure lets go of a brake that is on. */
const ENOUGH_PASSES = 10;
/** So that a flood which forges one correspondent cannot stop the filter. */
const MAX_PER_SENDER = 2;

type Kind = keyof typeof WINDOW;

function add({ ledger, now }: Context, kind: Kind, trial: Omit<Trial, 'at'>): void {
  const { trials } = ledger.data;
  const others = trials[kind].filter(({ id }) => id !== trial.id);
  const displaced = trial.sender && others.filter(({ sender }) => sender === trial.sender).at(-MAX_PER_SENDER);
  trials[kind] = [...others.filter((other) => other !== displaced), { ...trial, at: now }].slice(-WINDOW[kind]);
}

/** Notes how the filter scored mail that is known to be good. `sender` is given where that rests on `From`. */
export function noteGoodMail(context: Context, id: string, scoredAsSpam: boolean, sender?: string): void {
  add(context, 'good', { id, failed: scoredAsSpam, sender });
}

export function noteMove(context: Context, id: string, { rule }: Judgement): void {
  if (rule === 'score') add(context, 'moves', { id, failed: false });
}

export function noteRescue({ ledger, now }: Context, id: string): void {
  const trial = ledger.data.trials.moves.find((move) => move.id === id);
  if (!trial) return;
  trial.failed = true;
  trial.at = now;
}

/** What the owner calls spam is no evidence against the filter. */
export function noteSpam({ ledger }: Context, id: string): void {
  const { trials } = ledger.data;
  trials.good = trials.good.filter((trial) => trial.id !== id);
  for (const trial of trials.moves) if (trial.id === id) trial.failed = false;
}

function tooManyFailed(trials: Trial[]): string | undefined {
  const failed = trials.filter((trial) => trial.failed).length;
  const enough = trials.length >= ENOUGH_TRIALS || failed >= ENOUGH_FAILURES;
  return enough && failed > MAX_FAILED_SHARE * trials.length ? `${failed} of the last ${trials.length}` : undefined;
}

/** The evidence that still holds. */
export function currentTrials({ ledger, now }: Context): Record<Kind, Trial[]> {
  const { trials } = ledger.data;
  const lastFailure = Math.max(0, ...[...trials.good, ...trials.moves].map(({ failed, at }) => (failed ? at : 0)));
  const on = tooManyFailed(trials.good) ?? tooManyFailed(trials.moves);
  const mended = on && trials.good.filter(({ at }) => at > lastFailure).length >= ENOUGH_PASSES;
  const holds = ({ at, failed }: Trial): boolean => !failed || (!mended && Math.abs(now - at) < FAILURES_LAST_MS);
  return { good: trials.good.filter(holds), moves: trials.moves.filter(holds) };
}

/** Why the account must move nothing, if it must. */
export function brakeReason(context: Context): string | undefined {
  const trials = currentTrials(context);
  const good = tooManyFailed(trials.good);
  const moves = tooManyFailed(trials.moves);
  if (!good && !moves) return undefined;
  const reason = good
    ? `${good} messages that you answered or got from your correspondents scored as spam`
    : `you rescued ${moves} messages that it moved`;
  return (
    `the brake is on and nothing is moved, because ${reason}. Take any good mail out of Junk. ` +
    'It goes on learning, and resumes by itself when it judges good mail rightly'
  );
}
