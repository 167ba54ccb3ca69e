import { advice, Failure, type Fault } from '../../base/failure.ts';
import type { Account } from '../../config/account.ts';
import { findFolder } from '../../imap/find-folder.ts';
import type { Folder, Use } from '../../imap/mailbox.ts';
import type { Role } from '../../store/vocabulary.ts';

export const INBOX = 'INBOX';
const GMAIL = /^\[(Gmail|Google Mail)\]$/;

export interface Watched extends Folder {
  role: Role;
}

export interface Folders {
  watched: Watched[];
  /** Junk's path, or the name to create it by if it is not among `watched`. */
  junk: string;
  /** Folders that the config names and the server does not have. */
  problems: Fault[];
}

/** The server's word comes first. A name counts only at the top level: `Clients/Spam` is not Junk. */
function findByUse(listing: Folder[], use: Use, previous?: string): Folder | undefined {
  const declared = listing.filter((folder) => folder.use === use);
  const guessed = listing.filter((folder) => !folder.use && folder.guess === use && folder.parts.length === 1);
  const candidates = (declared.length > 0 ? declared : guessed).filter((folder) => folder.selectable);
  const size = (folder: Folder): number => folder.status?.count ?? 0;
  return candidates.find(({ path }) => path === previous) ?? candidates.sort((a, b) => size(b) - size(a))[0];
}

function isWithin(folder: Folder, ancestor: Folder): boolean {
  return ancestor.parts.every((part, depth) => folder.parts[depth] === part);
}

/** Elsewhere than on Gmail, an "all mail" folder may show Junk and Trash too, and would make them look rescued. */
function holdsFiledMail({ use, guess, parts }: Folder): boolean {
  if (use === 'all') return GMAIL.test(parts[0] ?? '');
  return use === undefined && (guess === undefined || (parts.length > 1 && guess !== 'junk' && guess !== 'trash'));
}

/** Gives each folder its role. `previousJunk` keeps the choice steady where several folders could be Junk. */
export function assignRoles(everything: Folder[], account: Account, previousJunk?: string): Folders {
  const listing = everything.filter((folder) => !folder.shared);
  const problems: Fault[] = [];
  const named = (key: string, name: string): Folder[] => {
    const folder = findFolder(listing, name);
    if (!folder)
      problems.push({ code: 'no-folder', cause: `there is no folder ${name}`, remedy: advice`Correct ${{ key }}` });
    return folder ? [folder] : [];
  };
  const { junkFolder, sentFolder, trashFolder } = account;
  const junk = junkFolder ? findFolder(listing, junkFolder) : findByUse(listing, 'junk', previousJunk);
  const [sent] = sentFolder ? named('sentFolder', sentFolder) : [findByUse(listing, 'sent')];
  const swept = [INBOX, ...account.sweepFolders].flatMap((name) => named('sweepFolders', name));
  const bins = [
    ...(trashFolder ? named('trashFolder', trashFolder) : []),
    ...listing.filter((folder) => folder === junk || ['junk', 'trash'].includes(folder.use ?? folder.guess ?? '')),
  ];
  const unfit = swept.find((folder) => folder === sent || bins.some((bin) => isWithin(folder, bin)));
  if (unfit) {
    const cause = `${unfit.path} cannot be both swept and Junk, Trash or Sent`;
    throw new Failure('permanent', { code: 'folder-roles', cause, remedy: 'Correct the config' });
  }
  const excluded = [...bins, ...account.ignoreFolders.flatMap((name) => findFolder(listing, name) ?? [])];

  const roleOf = (folder: Folder): Role | undefined => {
    if (swept.includes(folder)) return 'swept';
    if (folder === junk) return 'junk';
    if (folder === sent) return 'sent';
    return holdsFiledMail(folder) && !excluded.some((other) => isWithin(folder, other)) ? 'ordinary' : undefined;
  };
  const watched = listing.flatMap((folder) => {
    const role = folder.selectable ? roleOf(folder) : undefined;
    return role ? [{ ...folder, role }] : [];
  });
  const unseen = watched.find(({ role, status }) => !status && (role === 'swept' || role === 'junk'));
  if (unseen) {
    const cause = `the server gave no status for ${unseen.path}`;
    throw new Failure('temporary', { code: 'no-status', cause, remedy: [{ retry: true }] });
  }
  return { watched, junk: junk?.path ?? junkFolder ?? 'Junk', problems };
}
