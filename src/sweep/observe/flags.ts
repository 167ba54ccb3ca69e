import type { Rule } from '../../store/vocabulary.ts';

/** Our own keyword. `$Junk` would not do: clients leave it on rescued mail, and servers act on it. */
export const KEYWORD = 'MailsweepMoved';

/** On a digest. No sender can set a keyword, so it outlasts the state folder and cannot be forged. */
export const DIGEST_KEYWORD = 'MailsweepDigest';

const NOT_JUNK = ['$notjunk', 'notjunk', 'nonjunk'];

type Flags = ReadonlySet<string>;

export const hasKeyword = (flags: Flags): boolean => flags.has(KEYWORD.toLowerCase());
export const isDeleted = (flags: Flags): boolean => flags.has('\\deleted');
export const isDigest = (flags: Flags): boolean => flags.has(DIGEST_KEYWORD.toLowerCase());
export const saysJunk = (flags: Flags): boolean => flags.has('$junk') || flags.has('junk');
export const isFlagged = (flags: Flags): boolean => flags.has('\\flagged');
export const isDraft = (flags: Flags): boolean => flags.has('\\draft');
export const saysNotJunk = (flags: Flags): boolean => NOT_JUNK.some((flag) => flags.has(flag));

/** What the owner has done with a message, if anything. Such mail is never moved. */
export function attentionOf(flags: Flags): Extract<Rule, 'answered' | 'flagged' | 'read'> | undefined {
  if (flags.has('\\answered')) return 'answered';
  if (isFlagged(flags)) return 'flagged';
  return flags.has('\\seen') ? 'read' : undefined;
}
