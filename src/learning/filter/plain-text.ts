import { unhomoglyph } from '../../senders/names.ts';

/** Providers tag the subjects of spam, in any language: `[SPAM]`, `{Spam?}`, `***Verdacht***`, `Possible spam (7):`. */
const TAGS = [
  /\[[^\]]*\]|\{[^}]*\}/,
  /[*+#]{2,}[^*+#]+[*+#]{2,}/,
  /[(<!=-]*(?:\w+ )?(?:spam|junk)\b(?:[^\p{L}]{0,12}?[:)>!?=-](?= |$))?/u,
];
const LEADING_TAGS = new RegExp(`^(?:\\s*(?:${TAGS.map(({ source }) => source).join('|')}))+\\s*`, 'iu');
const TRAILING_TAG = /\s?[[{(*]+spam\b[^\p{L}]*$/iu;

export const untagged = (subject: string): string => subject.replace(LEADING_TAGS, '').replace(TRAILING_TAG, '');

const BEYOND_LATIN_1 = /[\u0100-\uffff]/;
const UNSEEN = /[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]/g;
/** Phonetic letters, Greek, Cyrillic, Armenian and Cherokee, which have doubles of Latin letters. */
const DOUBLE = '[\\u0250-\\u02af\\u0370-\\u058f\\u13a0-\\u13ff\\u1d00-\\u1d2b]';
const HAS_DOUBLE = new RegExp(DOUBLE);
const DOUBLES_IN_LATIN = new RegExp(`(?<=[a-z])${DOUBLE}+|(?<!${DOUBLE})${DOUBLE}{1,3}(?=[a-z])`, 'gi');

/** Text as a reader takes it: styled letters are plain, and so are another script's letters within a Latin word. */
export function plainText(text: string): string {
  if (!BEYOND_LATIN_1.test(text)) return text;
  const normal = text.normalize('NFKC').replace(UNSEEN, '');
  return HAS_DOUBLE.test(normal) ? normal.replace(DOUBLES_IN_LATIN, unhomoglyph) : normal;
}

/** English function words. Those under three letters are dropped by length, so they are not listed. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `about above after again against all and any are because been before being below between both but can could did does
  doing down during each few for from further had has have having her here hers herself him himself his how into its
  itself more most myself nor not off once only other ought our ours ourselves out over own same she should some such
  than that the their theirs them themselves then there these they this those through too under until very was were
  what when where which while who whom why will with would you your yours yourself yourselves`.split(/\s+/),
);

/** Whether a person would take a word for evidence, as they would not "the", "to" or a field's name. */
export function isTelling(word: string): boolean {
  const bare = word.toLowerCase().replace(/^[^\p{L}\p{N}\p{Sc}]+|['’](?:s|re|ll|ve|d|m)$|[^\p{L}\p{N}\p{Sc}]+$/gu, '');
  return !STOP_WORDS.has(bare) && !/^(?:[a-z\d]{0,2}|[\d.:/-]+)$/.test(bare) && !/^[A-Z][\w-]*:$/.test(word);
}
