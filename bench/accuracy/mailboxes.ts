import { crc32 } from 'node:zlib';
import { withCommas } from '../../src/base/counted.ts';
import type { Caution } from '../../src/config/account.ts';
import { measure, type Outcome } from '../../src/evaluate/measures.ts';
import { type Labelled, replay, withSenders } from '../../src/evaluate/replay.ts';
import { authorOf, factsOf } from '../../src/learning/filter/facts.ts';
import { openFilter } from '../../src/learning/filter.ts';
import { interleave } from '../../src/learning/past-mail.ts';
import type { Message } from './corpus.ts';
import { age, distort, mislabel, stamp } from './distortions.ts';
import { calendarOf } from './habits.ts';

const SEEDS = [0, 1, 2, 3, 4];
const FOLDS = 4;

function split(messages: Message[]): [past: Message[], later: Message[]] {
  const { history } = calendarOf(messages.length);
  return [messages.slice(0, history), messages.slice(history)];
}

async function moves(past: Labelled[], later: Labelled[], caution: Caution = 'normal'): Promise<Outcome[]> {
  const filter = await openFilter('fusion', caution);
  const [outcomes = []] = await replay([...past, ...later], [filter], { feedback: 'moves', history: past.length });
  return outcomes;
}

const percent = (part: number, whole: number, digits: number): string => `${((100 * part) / whole).toFixed(digits)}%`;

/** Good mail moved and spam missed, as a mean over the runs. */
export function mistakes(...runs: Outcome[][]): string {
  const { hamLost, spam, spamMissed } = measure(runs.flat());
  return `${hamLost / runs.length}, ${percent(spamMissed, spam, 1)}`;
}

const isHam = ({ label }: Labelled): boolean => label === 'ham';

async function plain(messages: Message[], caution: Caution): Promise<string> {
  return mistakes(await moves(...split(messages), caution));
}

async function distorted(messages: Message[], distortionOf: typeof stamp): Promise<string> {
  const [past, later] = split(messages);
  const runs: Outcome[][] = [];
  for (const seed of SEEDS) runs.push(await moves(await distort(past, distortionOf(seed), seed), later));
  return mistakes(...runs);
}

/** Each message is judged by a filter that has learnt three quarters of the senders, and not its own. */
export async function withSendersLeftOut(messages: Message[]): Promise<Outcome[]> {
  const folds = messages.map(({ excerpt, path }) => crc32(authorOf(factsOf(excerpt)) || path) % FOLDS);
  const outcomes: Outcome[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const past = messages.filter((_, index) => folds[index] !== fold);
    // In the order of a rebuild.
    const judge = await judgeAfter(
      interleave(
        past.filter(isHam),
        past.filter((message) => !isHam(message)),
      ),
    );
    outcomes.push(...messages.filter((_, index) => folds[index] === fold).map(judge));
  }
  return outcomes;
}

/** Judges, without learning more, as a filter does that has had full feedback on `past`. */
export async function judgeAfter(past: Labelled[]): Promise<(message: Labelled) => Outcome> {
  const account = withSenders(await openFilter('fusion', 'normal'));
  await account.learn(past.map((message) => ({ ...message, strong: true })));
  return ({ excerpt, label }) => ({ label, ...account.judge(excerpt) });
}

/** What becomes of a corpus under `--feedback moves`, by the mailbox's past. */
export const MAILBOXES: Record<string, (messages: Message[]) => Promise<string>> = {
  async 'Good messages judged'(messages) {
    return withCommas(split(messages)[1].filter(isHam).length);
  },
  'The past as it is': (messages) => plain(messages, 'normal'),
  async 'An empty Junk'(messages) {
    const [past, later] = split(messages);
    return mistakes(await moves(past.filter(isHam), later));
  },
  '3% of its labels wrong': (messages) => distorted(messages, () => mislabel),
  'All of Junk stamped': (messages) => distorted(messages, stamp),
  'Its good mail a year older': (messages) => distorted(messages, () => age),
  'Caution `low`': (messages) => plain(messages, 'low'),
  'Caution `high`': (messages) => plain(messages, 'high'),
  'Caution `highest`': (messages) => plain(messages, 'highest'),
};
