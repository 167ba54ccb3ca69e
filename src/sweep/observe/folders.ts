import { advice, Failure, type Fault } from '../../base/failure.ts';
import type { Account } from '../../config/account.ts';
import { findFolder } from '../../imap/find-folder.ts';
import { belowInbox, isNamedForSpam } from '../../imap/folder-names.ts';
import type { Folder, Use } from '../../imap/mailbox.ts';
import type { Cursor, Role } from '../../store/vocabulary.ts';

export const INBOX = 'INBOX';
const GMAIL = /^\[(Gmail|Google Mail)\]$/;

export interface Watched extends Folder {
  role: Role;
}

export interface Folders {
  watched: Watched[];
  /** The path of the Junk that spam is moved to, or the name to create it by if it is not among `watched`. */
  junk: string;
  /** The Trash that mail is deleted to. */
  trash?: string;
  /** The `ignoreFolders` with all below them, and folders that are named for spam. */
  ignored: string[];
  /** Folders that hold filed mail and are not watched. */
  unwatched: Folder[];
  /** Folders that the config names and the server does not have. */
  problems: Fault[];
}

/**
 * All that serve a purpose, the likeliest first: what the server marks, then the `previous` choice, then the fullest.
 * A name counts only at the top level or directly under the inbox: `Clients/Spam` is not Junk.
 */
function findByUse(listing: Folder[], use: Use, previous?: string): Folder[] {
  const serves = (folder: Folder): boolean =>
    folder.use ? folder.use === use : folder.guess === use && belowInbox(folder).length === 1;
  return listing
    .filter((folder) => folder.selectable && serves(folder))
    .sort(
      (a, b) =>
        Number(b.use === use) - Number(a.use === use) ||
        Number(b.path === previous) - Number(a.path === previous) ||
        (b.status?.count ?? 0) - (a.status?.count ?? 0),
    );
}

function isWithin(folder: Folder, ancestors: Folder[]): boolean {
  return ancestors.some(({ parts }) => parts.every((part, depth) => folder.parts[depth] === part));
}

/** Elsewhere than on Gmail, an "all mail" folder may show Junk and Trash too, and would make them look rescued. */
function holdsFiledMail({ use, guess, parts }: Folder): boolean {
  if (use === 'all') return GMAIL.test(parts[0] ?? '');
  return use === undefined && (guess === undefined || (parts.length > 1 && guess !== 'junk' && guess !== 'trash'));
}

/** What `assignRoles` needs of earlier sweeps: which Junk was chosen, and which folders turned out to be Trash. */
export function rolesToKeep(cursors: Cursor[]): [previousJunk: string | undefined, bins: string[]] {
  return [
    cursors.find(({ role }) => role === 'junk')?.folder,
    cursors.flatMap(({ bin, folder }) => (bin ? folder : [])),
  ];
}

/** Where a folder ends now, and how much has left it. An estimated end never falls behind its cursor's. */
export function positionOf(
  { validity, next, count, estimated }: NonNullable<Folder['status']>,
  old?: Cursor,
): { validity: string; next: number; removed: number } {
  const end = estimated && old?.validity === validity ? Math.max(old.next, next) : next;
  return { validity, next: end, removed: end - 1 - count };
}

/** Gives each folder its role. */
export function assignRoles(
  everything: Folder[],
  account: Account,
  previousJunk?: string,
  bins: string[] = [],
): Folders {
  const listing = everything.filter((folder) => !folder.shared);
  const problems: Fault[] = [];
  const named = (key: string, names: string[]): Folder[] =>
    names.flatMap((name) => {
      const folder = findFolder(listing, name);
      const cause = `there is no folder ${name}`;
      if (!folder) problems.push({ code: 'no-folder', cause, remedy: advice`Correct ${{ key }}` });
      return folder ?? [];
    });
  const { junkFolder, sentFolder, trashFolder } = account;
  const swept = named('sweepFolders', [INBOX, ...account.sweepFolders]);
  const spam = named('spamFolders', account.spamFolders);
  const ignored = account.ignoreFolders.flatMap((name) => findFolder(listing, name) ?? []);
  const byUse = (use: Use, previous?: string): Folder[] =>
    findByUse(listing, use, previous)
      .filter((folder) => !spam.includes(folder))
      .filter((folder, rank) => !isWithin(folder, ignored) || (rank === 0 && use !== 'trash'));
  const junk = junkFolder ? [findFolder(listing, junkFolder) ?? []].flat() : byUse('junk', previousJunk);
  // A lone `Bulk` is taken for Junk by how it looks, which changes when the owner marks it read.
  const isStillJunk = (it: Folder): boolean =>
    it.path === previousJunk && /^bulk/i.test(it.parts.at(-1) ?? '') && !spam.includes(it);
  if (!junkFolder && junk.length === 0) junk.push(...listing.filter(isStillJunk));
  const sent = sentFolder ? named('sentFolder', [sentFolder]) : byUse('sent');
  const trash = [...named('trashFolder', trashFolder ? [trashFolder] : []), ...byUse('trash')];
  const waste = [
    ...junk,
    ...trash,
    ...spam,
    ...listing.filter(({ use, guess }) => /junk|trash/.test(use ?? guess ?? '')),
  ];

  const unfit =
    swept.find((folder) => folder === sent[0] || isWithin(folder, waste)) ?? spam.find((it) => it === junk[0]);
  if (unfit) {
    const roles = swept.includes(unfit) ? 'swept and Junk, Trash or Sent' : 'Junk and one of the "spamFolders"';
    const cause = `${unfit.path} cannot be both ${roles}`;
    throw new Failure('permanent', { code: 'folder-roles', cause, remedy: 'Correct the config' });
  }
  if (junk[0]?.selectable && !junk[0].status) {
    const cause = `the server gave no status for ${junk[0].path}`;
    throw junk[0].refusal ?? new Failure('temporary', { code: 'no-status', cause, remedy: [{ retry: true }] });
  }

  const chosen = { swept, spam, junk, sent, trash };
  const roleOf = (folder: Folder): Role | undefined => {
    const role = (['swept', 'spam', 'junk', 'sent', 'trash'] as const).find((name) => chosen[name].includes(folder));
    if (role || !holdsFiledMail(folder) || isNamedForSpam(folder) || isWithin(folder, [...waste, ...ignored]))
      return role;
    return bins.includes(folder.path) ? 'trash' : 'ordinary';
  };
  const selectable = listing.filter((folder) => folder.selectable);
  const watched = [...new Set([...junk.slice(0, 1), ...selectable])].flatMap((folder) => {
    const role = folder.selectable ? roleOf(folder) : undefined;
    return role ? [{ ...folder, role }] : [];
  });
  const unwatched = selectable.filter((folder) => !folder.use && folder.guess !== 'drafts' && !roleOf(folder));
  return {
    watched,
    junk: junk[0]?.path ?? junkFolder ?? 'Junk',
    trash: trash[0]?.path,
    ignored: unwatched.filter((folder) => isWithin(folder, ignored) || isNamedForSpam(folder)).map(({ path }) => path),
    unwatched,
    problems,
  };
}
