// What a folder is for, by the server's mark or by its name.
import { specialUse } from './library.ts';
import type { Folder, Use } from './mailbox.ts';

/** RFC 6154 and RFC 8457, and the names that Gmail's XLIST has for them. */
const MARKS = new Map<string, Use>([
  ['\\junk', 'junk'],
  ['\\spam', 'junk'],
  ['\\trash', 'trash'],
  ['\\sent', 'sent'],
  ['\\drafts', 'drafts'],
  ['\\all', 'all'],
  ['\\allmail', 'all'],
  ['\\flagged', 'view'],
  ['\\starred', 'view'],
  ['\\important', 'view'],
]);

/** imapflow knows some 500 names, in most languages. These are the ones that it lacks or takes for something else. */
const NAMES: [Use, RegExp][] = [
  ['junk', /^(spams|spam ?(box|ordner|map|mappe)|junk ?(mail|box|ordner)|spamverdacht|spamverdächtig|unerwünschte?)$/],
  ['junk', /^(indésirable|ongewenste (mail|post)|correio indesejado|indesiderate|нежелательн[аы][яе])$/],
  ['junk', /^(스팸 ?(메일)?함|垃圾箱|垃圾郵件匣|迷惑メールフォルダー?|bulk|junk (and|&) spam|spam (and|&) junk)$/],
  ['trash', /^(recycle bin|waste ?(bin|basket)|rubbish( bin)?|trash ?can|mülleimer|verwijderd)$/],
  ['trash', /^(已删除|已刪除|刪除的郵件)$/],
  // Where a server keeps what was expunged: Dovecot's lazy_expunge, and Exchange's dumpster.
  ['trash', /^((lazy )?expunged?( (items|mail|messages))?|recover(able| deleted) items|deletions|purges|dumpster)$/],
  ['sent', /^(sent ?(box|mail|items)|verzonden items|envoyé|inviato|gönderilenler)$/],
  ['sent', /^(寄件匣|已傳送|보낸 ?(메일|편지)함)$/],
];

const SPAM_WORD = '(?:spams?|junk|phish(?:ing)?|scams?|спам|pourriels?)';
const TEACHING_WORD =
  '(?:learn(?:ing|ed|t)?|train(?:ing)?|teach|lernen|anlernen|apprendre|report(?:ed)?|mark|missed|confirmed|undetected|' +
  'uncaught|caught|new|old|bayes|rspamd|isbg|sa|this|is|as|als|to|e?mails?)';
const SPAM_COLLECTION = new RegExp(
  `^(?:${TEACHING_WORD}*(?:${SPAM_WORD}${TEACHING_WORD}*)+|${SPAM_WORD}?falsenegatives?)$`,
  'u',
);

const tidy = (name: string): string => name.normalize('NFKC').toLowerCase().trim();
const nameOf = ({ parts }: Folder): string => tidy(parts.at(-1) ?? '');

/** A folder's path without the inbox above it. */
export function belowInbox({ parts }: Folder): string[] {
  return parts.length > 1 && parts[0]?.toUpperCase() === 'INBOX' ? parts.slice(1) : parts;
}

export function useMarkedBy(attributes: string[]): Use | undefined {
  return attributes.map((attribute) => MARKS.get(attribute)).find(Boolean);
}

function useNamedBy(name: string): Use | undefined {
  // People put signs and numbers in front of a name to sort it.
  const bare = name.replace(/^[^\p{L}]+/u, '').replace(/[_-]/g, ' ');
  const known = (text: string): Use | undefined =>
    MARKS.get(specialUse(false, { name: text, flags: new Set() }).flag?.toLowerCase() ?? '');
  return NAMES.find(([, names]) => names.test(bare))?.[0] ?? known(name) ?? known(bare);
}

/** Yahoo's name for Junk, but also where people file newsletters. */
export function isBulk(folder: Folder): boolean {
  return /^bulk\b/.test(nameOf(folder));
}

/** Gives each folder the use that its name suggests. `Bulk` is Junk only in a mailbox that has no likelier one. */
export function withGuesses(folders: Folder[]): Folder[] {
  const guessed = folders.map((folder) => ({ ...folder, guess: useNamedBy(nameOf(folder)) }));
  const hasJunk = guessed.some(
    (folder) =>
      !folder.shared &&
      folder.selectable &&
      (folder.use === 'junk' || (folder.guess === 'junk' && !isBulk(folder) && belowInbox(folder).length === 1)),
  );
  return guessed.map((folder) => (hasJunk && isBulk(folder) ? { ...folder, guess: undefined } : folder));
}

/** Whether the name says that the owner collects spam there, as for isbg or sa-learn: `LearnSpam`, `Junk/Missed`. */
export function isNamedForSpam(folder: Folder): boolean {
  const letters = tidy(belowInbox(folder).join('')).replace(/[^\p{L}]/gu, '');
  return letters.length <= 60 && SPAM_COLLECTION.test(letters);
}
