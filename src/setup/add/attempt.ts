import type { Tokens } from '../../auth/grant.ts';
import { signIn } from '../../auth/sign-in.ts';
import { withTokens } from '../../auth/tokens.ts';
import { counted } from '../../base/counted.ts';
import { faultOf, faultText } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import type { Progress } from '../../base/progress.ts';
import type { Account } from '../../config/account.ts';
import { findFolder } from '../../imap/find-folder.ts';
import { belowInbox, isNamedForSpam } from '../../imap/folder-names.ts';
import { type Checkup, checkAccount } from '../check/checkup.ts';
import { folderWords, junkWords } from '../check/lines.ts';

const MAX_LISTED = 10;

/** What `add` needs of the command line. */
export interface Terminal {
  print(text: string): void;
  printError(text: string): void;
  withProgress<T>(work: (progress: Progress) => Promise<T>): Promise<T>;
  fit(text: string, columns: number): { text: string; width: number };
  /** A command for the person to type next. */
  invocation(command: string): string;
}

interface Attempt extends Checkup {
  tokens?: Tokens;
}

/** Tries an account that is not saved yet, signing in first if it takes OAuth and there are no tokens `granted`. */
export async function attempt(
  account: Account,
  terminal: Terminal,
  granted?: Tokens,
  loginSeconds?: number,
): Promise<Attempt> {
  const { oauth } = account;
  const check = (candidate: Account): Promise<Checkup> =>
    terminal.withProgress((progress) => checkAccount(candidate, progress, loginSeconds));
  if (!oauth) return check(account);
  try {
    // Printed without the wizard's frame, which would break a long link.
    const tokens = granted ?? (await signIn({ ...account, oauth }, { say: terminal.printError, input: process.stdin }));
    return { ...withoutLoginAdvice(await check(withTokens({ ...account, oauth }, tokens))), tokens };
  } catch (error) {
    return withoutLoginAdvice({ setback: { stage: 'credentials', ...faultOf(error) } });
  }
}

/** `login` cannot help an account that does not exist. */
function withoutLoginAdvice(checkup: Checkup): Checkup {
  const { setback } = checkup;
  if (setback?.code !== 'signed-out' && setback?.code !== 'sign-in-refused') return checkup;
  return { ...checkup, setback: { ...setback, remedy: 'Sign in again, as the owner of that mailbox' } };
}

/** What an attempt found, for someone deciding whether to go on. */
export function previewOf(account: Account, { folders, report }: Checkup, { fit }: Terminal): string[] {
  if (!folders || !report) return [];
  const lines = [`Logged in to ${account.host} as ${account.user}; ${junkWords(folders)}.`];
  lines.push(...folderWords(folders, report).map((line) => `  ${line}`));
  lines.push(...(report.warnings ?? []).map((warning) => `Note: ${faultText(warning)}.`));
  if (report.missing) lines.push(`It cannot judge yet: it needs ${report.missing}.`);

  // The least certain come first: they are the ones to look at.
  const going = report.events
    .filter(({ action }) => action === 'moved' || action === 'observed')
    .sort((a, b) => (a.score ?? 0) - (b.score ?? 0));
  const listed = going.slice(0, MAX_LISTED).map(({ sender, subject }) => {
    const from = fit(printable(sender), 30);
    return `  ${from.text}${' '.repeat(32 - from.width)}${fit(printable(subject), 40).text}`;
  });
  const would = account.mode === 'observe' ? 'Were it not only observing, a' : 'A';
  const share = going.length > 0 ? `${going.length} of ${counted(report.checked, 'new message')}:` : 'nothing.';
  lines.push(`${would} first sweep would move ${share}`, ...listed);
  if (going.length > MAX_LISTED) lines.push(`  and ${going.length - MAX_LISTED} more that it is surer of`);
  return lines.map(printable);
}

/** Folders that look like another filter's training folders, and that the account says nothing about. */
export function trainingFolders(account: Account, { server, folders }: Checkup): string[] {
  const listing = server?.listing.filter(({ selectable, shared, use }) => selectable && !shared && !use) ?? [];
  const named = [...account.spamFolders, ...account.ignoreFolders, ...account.sweepFolders];
  const settled = named.map((name) => findFolder(listing, name));
  // A second Junk holds some filter's guesses, not the owner's word.
  return listing
    .filter((folder) => isNamedForSpam(folder) && !(folder.guess && belowInbox(folder).length === 1))
    .filter((folder) => folder.path !== folders?.junk && !settled.includes(folder))
    .map(({ path }) => path);
}
