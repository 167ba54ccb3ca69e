import type { Excerpt } from '../../mail/excerpt.ts';
import { distinct, grams, type Scanner, words } from './features.ts';

/** Each view has a learner of its own: taken together, a long header would drown a short text, or the reverse. */
export const VIEW_NAMES = ['header', 'opening', 'body'] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

interface View {
  scan: Scanner;
  text: string;
}

const LONGEST = 8192;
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

export function viewsOf({ subject, header, attachments, text }: Excerpt): Record<ViewName, View> {
  const untagged = subject.replace(LEADING_TAGS, '').replace(TRAILING_TAG, '').replace(YEAR, '');
  const body = `${untagged}\n${attachments.join('\n')}\n${text}`.slice(0, LONGEST).replace(YEAR, '');
  return {
    header: { scan: words, text: `Subject: ${untagged}\n${header}`.slice(0, LONGEST) },
    opening: { scan: grams, text: body.slice(0, OPENING_LENGTH) },
    body: { scan: words, text: body },
  };
}

export function perView<T>(make: (name: ViewName) => T): Record<ViewName, T> {
  return { header: make('header'), opening: make('opening'), body: make('body') };
}

export type Features = Record<ViewName, Int32Array>;

/** Shared by all accounts in the process. */
const room = perView(() => new Int32Array(2 * LONGEST));
let last: { excerpt: Excerpt; features: Features } | undefined;

/** The distinct slots of each view, valid until the next call. A message is often judged and then learnt. */
export function featuresOf(excerpt: Excerpt): Features {
  if (last?.excerpt !== excerpt) {
    const views = viewsOf(excerpt);
    last = {
      excerpt,
      features: perView((name) => distinct(room[name], views[name].scan(views[name].text, room[name]))),
    };
  }
  return last.features;
}
