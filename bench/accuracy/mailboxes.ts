import type { Caution } from '../../src/config/account.ts';
import { measure, type Outcome } from '../../src/evaluate/measures.ts';
import { type Labelled, replay } from '../../src/evaluate/replay.ts';
import { openFilter } from '../../src/learning/filter.ts';
import type { Message } from './corpus.ts';
import { age, distort, mislabel, stamp } from './distortions.ts';

export const HISTORY_LENGTH = 2000;
const SEEDS = [0, 1, 2, 3, 4];

async function moves(past: Labelled[], later: Labelled[], caution: Caution = 'normal'): Promise<Outcome[]> {
  const filter = await openFilter('fusion', caution);
  const [outcomes = []] = await replay([...past, ...later], [filter], { feedback: 'moves', history: past.length });
  return outcomes;
}

const percent = (part: number, whole: number, digits: number): string => `${((100 * part) / whole).toFixed(digits)}%`;

/** Good mail moved and spam missed, as a mean over the runs. */
function mistakes(...runs: Outcome[][]): string {
  const { ham, hamLost, spam, spamMissed } = measure(runs.flat());
  const lost = `${hamLost / runs.length} of ${ham / runs.length} (${percent(hamLost, ham, 2)})`;
  return `${lost}, ${percent(spamMissed, spam, 1)}`;
}

const isHam = ({ label }: Labelled): boolean => label === 'ham';

async function plain(messages: Message[], caution: Caution): Promise<string> {
  return mistakes(await moves(messages.slice(0, HISTORY_LENGTH), messages.slice(HISTORY_LENGTH), caution));
}

async function distorted(messages: Message[], distortionOf: typeof stamp): Promise<string> {
  const runs: Outcome[][] = [];
  for (const seed of SEEDS) {
    const past = await distort(messages.slice(0, HISTORY_LENGTH), distortionOf(seed), seed);
    runs.push(await moves(past, messages.slice(HISTORY_LENGTH)));
  }
  return mistakes(...runs);
}

/** What becomes of a corpus under `--feedback moves`, by the mailbox's past. */
export const MAILBOXES: Record<string, (messages: Message[]) => Promise<string>> = {
  'The first 2,000 messages': (messages) => plain(messages, 'normal'),
  async 'Their ham alone (an empty Junk)'(messages) {
    const outcomes = await moves(messages.slice(0, HISTORY_LENGTH).filter(isHam), messages.slice(HISTORY_LENGTH));
    const early = outcomes.filter(({ label }) => label === 'spam').slice(20, 120);
    const caught = percent(early.filter(({ spam }) => spam).length, early.length, 0);
    return `${mistakes(outcomes)}; ${caught} of the 21st to 120th spam caught`;
  },
  async 'The first 100 ham alone, over the next 500 messages'(messages) {
    const past = messages.filter(isHam).slice(0, 100);
    const next = messages.indexOf(past.at(-1) as Message) + 1;
    return mistakes(await moves(past, messages.slice(next, next + 500)));
  },
  'The 2,000 with 3% of labels wrong': (messages) => distorted(messages, () => mislabel),
  'The 2,000 with all Junk stamped': (messages) => distorted(messages, stamp),
  'The 2,000 with ham a year older': (messages) => distorted(messages, () => age),
  'The 2,000, caution `low`': (messages) => plain(messages, 'low'),
  'The 2,000, caution `high`': (messages) => plain(messages, 'high'),
  'The 2,000, caution `highest`': (messages) => plain(messages, 'highest'),
};
