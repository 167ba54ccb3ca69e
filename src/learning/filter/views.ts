import { type ClassifierFactory, reading } from '../../filter/classifier.ts';
import { textView } from '../../filter/fusion/features.ts';
import { fusion, type Viewed } from '../../filter/fusion/fusion.ts';
import type { Excerpt } from '../../mail/excerpt.ts';

const OPENING_LENGTH = 1500;

/** Providers tag the subjects of spam, in any language: `[SPAM]`, `{Spam?}`, `***Verdacht***`, `Possible spam (7):`. */
const TAGS = [
  /\[[^\]]*\]|\{[^}]*\}/,
  /[*+#]{2,}[^*+#]+[*+#]{2,}/,
  /[(<!=-]*(?:\w+ )?(?:spam|junk)\b(?:[^\p{L}]{0,12}?[:)>!?=-](?= |$))?/u,
];
const LEADING_TAGS = new RegExp(`^(?:\\s*(?:${TAGS.map(({ source }) => source).join('|')}))+\\s*`, 'iu');
const TRAILING_TAG = /\s?[[{(*]+spam\b[^\p{L}]*$/iu;
/** Junk is recent and kept mail is old, so this year would be a sign of spam. */
const YEAR = /\b(?:199|20[0-4])\d\b/g;

/** Taken as one view, a long header would drown a short text, or the reverse. */
function viewsOf({ subject, header, attachments, text, source }: Excerpt): Viewed {
  const untagged = subject.replace(LEADING_TAGS, '').replace(TRAILING_TAG, '').replace(YEAR, '');
  const body = `${untagged}\n${attachments.join('\n')}\n${text}`.replace(YEAR, '');
  const views = [
    textView('words', 'header', `Subject: ${untagged}\n${header}`),
    textView('grams', 'body', body.slice(0, OPENING_LENGTH)),
    textView('words', 'body', body),
  ];
  return { views, source };
}

export const FUSION: ClassifierFactory<Excerpt> = reading(viewsOf, fusion(3));
