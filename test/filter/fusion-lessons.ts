import { openFilter } from '../../src/learning/filter.ts';
import { inLearningOrder, unpackEach } from '../../src/learning/model.ts';
import { chooseHam, interleave, PAST_MAIL } from '../../src/learning/past-mail.ts';
import { parseMessage } from '../../src/mail/parse.ts';

export const only = (label, examples) => examples.filter((example) => example.label === label);

export async function exampleOf(label, { raw }, strong = false) {
  return { label, strong, excerpt: await parseMessage(raw) };
}

/** `count` lessons of made-up mail. `draftOf` gives what is particular to the nth. */
export function madeUp(post, label, count, draftOf = (_n) => ({})) {
  return Promise.all(Array.from({ length: count }, (_, n) => exampleOf(label, post[label](draftOf(n)))));
}

/** A filter that has learnt a mailbox's past as a first sweep does. */
export async function afterPast(past, caution = 'normal') {
  const filter = await openFilter('fusion', caution);
  const ham = chooseHam(only('ham', past), ({ excerpt }) => excerpt.source);
  await filter.learn(interleave(ham, only('spam', past).slice(-PAST_MAIL.spam)));
  return filter;
}

/** A filter that was rebuilt from these lessons, which are oldest first. */
export async function afterLessons(lessons) {
  const packed = lessons.map((lesson, sequence) => ({ ...lesson, sequence, unpack: () => ({ ...lesson, sequence }) }));
  const filter = await openFilter('fusion', 'normal');
  await filter.learn(unpackEach(inLearningOrder(packed)));
  return filter;
}

export const movedBy = (filter, examples) => examples.filter(({ excerpt }) => filter.judge(excerpt).spam);
