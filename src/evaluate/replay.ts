import { HOUR } from '../base/time.ts';
import type { Label } from '../filter/classifier.ts';
import type { Filter, LabelledExcerpt, Verdict } from '../learning/filter.ts';
import { chooseHam, interleave, PAST_MAIL } from '../learning/past-mail.ts';
import type { Excerpt } from '../mail/excerpt.ts';
import { Senders } from '../senders/senders.ts';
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
const LESSON_DELAY = 50;

/** One filter's way through a corpus. */
interface Feedback {
  learnPast(message: Labelled): Promise<void>;
  judge(message: Labelled): Promise<Outcome>;
}

/** A filter with the history of senders that a sweep would keep beside it. Messages count as an hour apart. */
export function withSenders(filter: Filter): {
  judge(excerpt: Excerpt): Verdict;
  learn(lessons: LabelledExcerpt[]): Promise<void>;
} {
  const senders = Senders.empty();
  let count = 0;
  return {
    judge: (excerpt) => filter.judge(excerpt, senders),
    learn(lessons) {
      for (const { excerpt, label, strong } of lessons) {
        const id = String(++count);
        if (label === 'ham') senders.noteKept(id, excerpt, count * HOUR);
        else if (strong) senders.noteJunked(id, excerpt);
      }
      return filter.learn(lessons);
    },
  };
}

function fullFeedback(filter: Filter): Feedback {
  const account = withSenders(filter);
  const learn = ({ excerpt, label }: Labelled): Promise<void> => account.learn([{ excerpt, label, strong: true }]);
  return {
    learnPast: learn,
    async judge(message) {
      const { score, cut, spam } = account.judge(message.excerpt);
      await learn(message);
      return { label: message.label, score, cut, spam };
    },
  };
}

function movesFeedback(filter: Filter): Feedback {
  const account = withSenders(filter);
  const past: Record<Label, LabelledExcerpt[]> = { ham: [], spam: [] };
  const pending: LabelledExcerpt[][] = [];
  return {
    async learnPast({ excerpt, label }) {
      past[label].push({ excerpt, label, strong: false });
      if (past[label].length > (label === 'ham' ? PAST_MAIL.hamPool : PAST_MAIL.spam)) past[label].shift();
    },
    async judge({ excerpt, label }) {
      if (pending.length === 0) {
        const ham = chooseHam(past.ham.splice(0), (example) => example.excerpt.source);
        await account.learn(interleave(ham, past.spam.splice(0)));
      }
      if (pending.length > LESSON_DELAY) await account.learn(pending.shift() ?? []);
      const { score, cut, spam } = account.judge(excerpt);
      const moved = spam && filter.missing() === undefined;
      const dragged = moved !== (label === 'spam');
      pending.push(dragged || label === 'ham' ? [{ excerpt, label, strong: dragged }] : []);
      return { label, score, cut, spam: moved };
    },
  };
}

/** Replays `messages` through all `filters` in one pass. For each message after the history it gives their outcomes. */
export async function* replayEach(
  messages: Iterable<Labelled> | AsyncIterable<Labelled>,
  filters: Filter[],
  { feedback, history }: Protocol,
): AsyncGenerator<Outcome[]> {
  const owners = filters.map(feedback === 'full' ? fullFeedback : movesFeedback);
  let seen = 0;
  for await (const message of messages) {
    if (++seen <= history) {
      for (const owner of owners) await owner.learnPast(message);
    } else {
      const outcomes: Outcome[] = [];
      for (const owner of owners) outcomes.push(await owner.judge(message));
      yield outcomes;
    }
  }
}

/** Each filter's outcomes, for a corpus small enough to hold them as objects. */
export async function replay(...given: Parameters<typeof replayEach>): Promise<Outcome[][]> {
  const runs = given[1].map((): Outcome[] => []);
  for await (const outcomes of replayEach(...given)) {
    for (const [index, outcome] of outcomes.entries()) runs[index]?.push(outcome);
  }
  return runs;
}
