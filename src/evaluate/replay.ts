import type { Example, Excerpt, Label } from '../filter/classifier.ts';
import type { Filter } from '../filter/filter.ts';
import { chooseHam, HISTORY, interleave } from '../filter/history.ts';
import type { Outcome } from './measures.ts';

export interface Labelled {
  excerpt: Excerpt;
  label: Label;
}

export interface Protocol {
  /** `full` teaches every true label at once, as TREC does. `moves` teaches what an owner's drags and reading do. */
  feedback: 'full' | 'moves';
  /** How many of the first messages are learnt without being judged. */
  history: number;
}

/** Under `moves`, how many messages are judged between a message and its lesson. */
export const LESSON_DELAY = 50;

/** One filter's way through a corpus. */
interface Feedback {
  learnPast(message: Labelled): Promise<void>;
  judge(message: Labelled): Promise<Outcome>;
}

function fullFeedback(filter: Filter): Feedback {
  const learn = ({ excerpt, label }: Labelled) => filter.learn([{ excerpt, label, strong: true }]);
  return {
    learnPast: learn,
    async judge(message) {
      const { score, cut, spam } = filter.judge(message.excerpt);
      await learn(message);
      return { label: message.label, score, cut, spam };
    },
  };
}

function movesFeedback(filter: Filter): Feedback {
  const past: Record<Label, Example[]> = { ham: [], spam: [] };
  const pending: Example[][] = [];
  return {
    async learnPast({ excerpt, label }) {
      past[label].push({ excerpt, label, strong: false });
      if (past[label].length > (label === 'ham' ? HISTORY.hamPool : HISTORY.spam)) past[label].shift();
    },
    async judge({ excerpt, label }) {
      if (pending.length === 0) {
        const ham = chooseHam(past.ham.splice(0), (example) => example.excerpt.source);
        await filter.learn(interleave(ham, past.spam.splice(0)));
      }
      if (pending.length > LESSON_DELAY) await filter.learn(pending.shift() ?? []);
      const { score, cut, spam } = filter.judge(excerpt);
      const moved = spam && filter.missing() === undefined;
      const dragged = moved !== (label === 'spam');
      pending.push(dragged || label === 'ham' ? [{ excerpt, label, strong: dragged }] : []);
      return { label, score, cut, spam: moved };
    },
  };
}

/** Replays `messages` through all `filters` in one pass, and gives each one's outcomes after the history. */
export async function replay(
  messages: Iterable<Labelled> | AsyncIterable<Labelled>,
  filters: Filter[],
  { feedback, history }: Protocol,
): Promise<Outcome[][]> {
  const runs = filters.map((filter) => ({
    owner: feedback === 'full' ? fullFeedback(filter) : movesFeedback(filter),
    outcomes: [] as Outcome[],
  }));
  let seen = 0;
  for await (const message of messages) {
    seen++;
    for (const { owner, outcomes } of runs) {
      if (seen <= history) await owner.learnPast(message);
      else outcomes.push(await owner.judge(message));
    }
  }
  return runs.map(({ outcomes }) => outcomes);
}
