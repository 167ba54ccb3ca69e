import { type Event, MAX_EVENTS, shortId } from '../store/history.ts';

/** What Unicode does not decompose, and a keyboard spells more simply. */
const PLAINER: [RegExp, string][] = [
  [/[\p{Mn}\p{Cf}]/gu, ''],
  [/[‘’‚‛ʼ′`]/g, "'"],
  [/[“”„‟«»]/g, '"'],
  [/[\p{Pd}−]/gu, '-'],
  [/Æ/g, 'AE'],
  [/Œ/g, 'OE'],
  [/Ø/g, 'O'],
  [/Ł/g, 'L'],
  [/[ĐÐ]/g, 'D'],
];

export const NOT_IN_HISTORY =
  'The history holds the sender and subject of each message, and not its text. ' +
  `It keeps the last ${MAX_EVENTS / 1000},000 entries of an account, and lacks most mail from before the first sweep ` +
  'and mail that went straight to a folder that is not swept. Your mail app can search all of those.';

/** One spelling for all that a person would take for the same. It is upper case, where σ and ς are one, and ß is SS. */
function fold(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  if (/^[ -_a-~]*$/.test(line)) return line.toUpperCase();
  const upper = line.normalize('NFKD').toLowerCase().toUpperCase();
  return PLAINER.reduce((plain, [pattern, simpler]) => plain.replace(pattern, simpler), upper);
}

/** What a search looks through, as one line that starts with the id. */
export function searchLineOf({ id, name = '', sender, subject }: Event): string {
  return [shortId(id), name, sender, subject].map(fold).join('\t');
}

/** Words, and phrases in quotes. A word loses the punctuation of `Lee, Ann <ann@example.org>`. */
function termsOf(search: string): string[] {
  const folded = fold(search).trim();
  const terms = Array.from(folded.matchAll(/"([^"]*)"|[^ "<>]+/g), ([word, phrase]) =>
    (phrase ?? word.replace(/^['([]+|(?<![')\],;:])[')\],;:]+$/g, '')).trim(),
  ).filter(Boolean);
  return terms.length > 0 ? terms : [folded];
}

/** Tells whether a line from `searchLineOf` has every term. An id is found only whole, as `history` shows it. */
export function matcherFor(search: string): (line: string) => boolean {
  const terms = termsOf(search).map((text) => ({
    text,
    id: /^[0-9A-F]{8,24}$/.test(text) ? `${shortId(text)}\t` : undefined,
  }));
  return (line) =>
    terms.every(({ text, id }) => line.includes(text, line.indexOf('\t')) || (id && line.startsWith(id)));
}
