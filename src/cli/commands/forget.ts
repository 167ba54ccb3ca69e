import { Failure } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import type { Account } from '../../config/account.ts';
import { oneAccount } from '../../config/load.ts';
import { findMessage } from '../../review/find.ts';
import { forgetAll, forgetLesson, forgetMailbox, forgetSender } from '../../review/forget.ts';
import { shortId } from '../../store/history.ts';
import { accountsFor, openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { confirm } from '../confirm.ts';
import { print, printError, printJson } from '../terminal/output.ts';

interface Options {
  all?: boolean;
  mailbox?: boolean;
  yes?: boolean;
  account?: string;
  json?: boolean;
}

interface Result {
  what: string;
  forgotten: boolean;
  words: string;
}

const FORGOTTEN = [
  ['trusted', 'trusted'],
  ['own', 'taken for an address of yours'],
  ['junked', 'held for a sender that you junked'],
] as const;

async function forgetOne(accounts: Account[], what: string): Promise<Result> {
  if (!what.includes('@')) {
    const { account, id } = await findMessage(accounts, what);
    const forgotten = await forgetLesson(account, id);
    const words = forgotten ? `${account.name} forgot the lesson from ${shortId(id)}.` : `${what} is not a lesson.`;
    return { what, forgotten, words };
  }
  const address = what.trim().toLowerCase();
  const known = [];
  for (const account of accounts) known.push({ name: account.name, ...(await forgetSender(account, address)) });
  const sentences = [];
  for (const [fact, words] of FORGOTTEN) {
    const names = known.filter((account) => account[fact]).map(({ name }) => name);
    if (names.length > 0) sentences.push(`${address} is no longer ${words} by ${names.join(', ')}.`);
  }
  const unknown = `${address} is not a learnt trusted sender. If it is on an "allow" list, run "mailsweep allow --remove".`;
  return { what, forgotten: sentences.length > 0, words: sentences.join(' ') || unknown };
}

async function forgetWhole(account: Account, { all, yes }: Options): Promise<Result> {
  if (all && !yes)
    await confirm(`This deletes all that ${account.name} has learnt and recorded`, 'nothing was forgotten');
  await (all ? forgetAll(account) : forgetMailbox(account));
  const words = `${account.name} forgot ${all ? 'everything' : 'its mailbox, and kept what it had learnt'}.`;
  return { what: all ? 'all' : 'mailbox', forgotten: true, words: `${words} The next sweep is a first sweep.` };
}

export const action: Action<Options> = async (targets, options) => {
  const results: Result[] = [];
  if (options.all || options.mailbox) {
    // "forget --all work" is what people type.
    const [name = options.account, another] = targets;
    if (another !== undefined)
      throw new Failure('usage', { code: 'arguments', cause: '--all and --mailbox take one account at a time' });
    results.push(await forgetWhole(oneAccount(await openConfig(options, true), name), options));
  } else {
    if (targets.length === 0)
      throw new Failure('usage', {
        code: 'arguments',
        cause: 'say what to forget',
        remedy: 'an id, an address, --mailbox or --all',
      });
    const accounts = await accountsFor(options, true);
    for (const target of targets) results.push(await forgetOne(accounts, target));
  }
  if (options.json) printJson({ results: results.map(({ what, forgotten }) => ({ what, forgotten })) });
  else for (const { forgotten, words } of results) (forgotten ? print : printError)(printable(words));
  return results.every(({ forgotten }) => forgotten);
};
