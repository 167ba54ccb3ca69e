// The words of a digest, which its plain part, its HTML part and the command share.
import { counted } from '../base/counted.ts';
import { printable } from '../base/printable.ts';
import { shellWord } from '../base/shell-word.ts';
import { type Event, shortId } from '../store/history.ts';

/** What one account's owner should know of the time since the last digest. Each list is newest first. */
export interface Digest {
  account: string;
  /** Absent for the first digest. */
  since?: number;
  /** The review page's lasting address. */
  page?: string;
  probablyGood: Event[];
  broughtBack: Event[];
  /** Nearest the cut first. */
  closeCalls: Event[];
  moved: Event[];
  wouldMove: Event[];
}

export interface Row {
  id: string;
  from: string;
  subject: string;
  /** Where a close call went. */
  note: string;
  /** Its page, which shows it and changes nothing. */
  link?: string;
}

export interface Section {
  title: string;
  advice: string;
  rows: Row[];
  /** Says how many more there are, or is empty. */
  more: string;
}

const MAX_ROWS = 100;
const MAX_LENGTH = 120;
const PLAIN_ADDRESS = /^[\w+=-]+(?:\.[\w+=-]+)*@[\p{L}\p{N}.-]+$/u;

/** Each list's heading, its words in the subject, and what to do about a mistake in it. */
const LISTS = [
  ['probablyGood', 'Probably good, in Junk', 'probably good in Junk', 'Drag any that you want into the inbox.'],
  ['broughtBack', 'Brought back from Junk', 'brought back', 'Drag any spam back to Junk, and it will stay there.'],
  ['closeCalls', 'Close calls', 'close call', 'Drag any that is in the wrong place.'],
  ['moved', 'Moved to Junk', 'moved', 'Drag any good mail back into the inbox.'],
  ['wouldMove', 'Would have been moved', 'would be moved', 'This account only observes, so they are still in place.'],
] as const;

/** Mail programs make a link of whatever looks like one, even in plain text, so this breaks it: `example[.]org`. */
function defanged(text: string): string {
  const characters = [...printable(text)];
  const short = characters.length > MAX_LENGTH ? `${characters.slice(0, MAX_LENGTH).join('')}…` : characters.join('');
  return short
    .replace(/\p{Cf}/gu, '')
    .replace(/(?<=[\p{L}\p{N}]):(?=[/\\])|(?<=\p{L}):(?=\S)/gu, '[:]')
    .replace(/@(?=\S)/g, '[@]')
    .replace(/([/\\])(?=[/\\])/g, '[$1]')
    .replace(/(?<=[^\s.])[.。．｡](?=\p{L}\p{M}*[\p{L}\p{N}]|\d+\.\d)/gu, '[.]');
}

function linkTo({ page, account }: Digest, path: string, query: Record<string, string> = {}): string | undefined {
  return page && `${page}${path}?${new URLSearchParams({ account, ...query })}`;
}

export const historyLink = (digest: Digest): string | undefined => linkTo(digest, 'history');

function rowOf(digest: Digest, { id, sender, name, subject, action }: Event, withNote: boolean): Row {
  const address = PLAIN_ADDRESS.test(sender) ? sender : defanged(sender) || '(no sender)';
  return {
    id: shortId(id),
    from: name ? `${defanged(name)} <${address}>` : address,
    subject: defanged(subject) || '(no subject)',
    note: withNote ? (action === 'moved' ? 'in Junk' : 'left in place') : '',
    link: linkTo(digest, 'message', { id }),
  };
}

/** Those that have something in them. */
export function sectionsOf(digest: Digest): Section[] {
  return LISTS.filter(([list]) => digest[list].length > 0).map(([list, title, , advice]) => {
    const events = digest[list];
    return {
      title: `${title} (${events.length})`,
      advice,
      rows: events.slice(0, MAX_ROWS).map((event) => rowOf(digest, event, list === 'closeCalls')),
      more: events.length > MAX_ROWS ? `And ${events.length - MAX_ROWS} more.` : '',
    };
  });
}

export const isEmpty = (digest: Digest): boolean => LISTS.every(([list]) => digest[list].length === 0);

export function subjectOf(digest: Digest): string {
  const counts = LISTS.filter(([list]) => digest[list].length > 0).map(([list, , words]) =>
    list === 'closeCalls' ? counted(digest[list].length, words) : `${digest[list].length} ${words}`,
  );
  return `mailsweep digest for ${printable(digest.account)}: ${counts.join(', ')}`;
}

export function footerOf({ account }: Digest): string {
  const option = `--account ${printable(shellWord(account))}`;
  return `In a terminal, "mailsweep explain ID ${option}" says why, and "mailsweep undo ID ${option}" rescues.`;
}

export function plainTextOf(digest: Digest): string {
  const sections = sectionsOf(digest).map(({ title, advice, rows, more }) => {
    const lines = rows.flatMap(({ id, from, subject, note, link }) => [
      `  ${id}  ${from}${note && ` (${note})`}`,
      ...[subject, link ?? []].flat().map((line) => `${' '.repeat(id.length + 4)}${line}`),
    ]);
    return [title, advice, '', ...lines, ...(more ? [`  ${more}`] : [])].join('\n');
  });
  const link = historyLink(digest);
  return [subjectOf(digest), ...sections, footerOf(digest), ...(link ? [`All of it: ${link}`] : [])].join('\n\n');
}
