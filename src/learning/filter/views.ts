import { textView, type View } from '../../filter/fusion/features.ts';
import { sketchOfSlots } from '../../filter/near-copies.ts';
import type { Excerpt } from '../../mail/excerpt.ts';
import { withOrigin } from './facts.ts';
import { plainText, untagged } from './plain-text.ts';

export const VIEW_COUNT = 3;
const OPENING_LENGTH = 1500;
/** Junk is recent and kept mail is old, so this year would be a sign of spam. */
const YEAR = /\b(?:199|20[0-4])\d\b/g;

/** A message is sketched, judged and learnt in a row. */
let last: { excerpt: Excerpt; views: View[] } | undefined;

/** Taken as one view, a long header would drown a short text, or the reverse. */
export function viewsOf(excerpt: Excerpt): View[] {
  if (last?.excerpt === excerpt) return last.views;
  const { name = '', header, attachments, text } = withOrigin(excerpt);
  const subject = plainText(untagged(excerpt.subject)).replace(YEAR, '');
  const body = `${subject}\n${attachments.join('\n')}\n${plainText(text)}`.replace(YEAR, '');
  const views = [
    textView('words', 'header', `Subject: ${subject}\n${plainText(name)}\n${header}`),
    textView('grams', 'body', body.slice(0, OPENING_LENGTH)),
    textView('words', 'body', body),
  ];
  last = { excerpt, views };
  return views;
}

/** A few characters by which `isNearCopy` tells whether two messages say nearly the same. */
export function sketchOf(excerpt: Excerpt): string {
  return sketchOfSlots((viewsOf(excerpt).at(-1) as View).slots);
}
