import { Failure, messageOf } from '../../base/failure.ts';
import { groupBy } from '../../base/group.ts';
import { printable } from '../../base/printable.ts';
import type { Account } from '../../config/account.ts';
import { eventsOf } from '../../review/activity.ts';
import { type Corrected, correct } from '../../review/correct.ts';
import { type Found, findMessage } from '../../review/find.ts';
import { shortId } from '../../review/words.ts';
import { accountsFor } from '../accounts.ts';
import type { Action } from '../command.ts';
import { print, printError, printJson } from '../terminal/output.ts';
import { printTable } from '../terminal/table.ts';

/** What the latest sweep that moved anything moved. Idle sweeps since do not count. */
async function lastMoved(accounts: Account[]): Promise<Found[]> {
  const sweeps: { at: number; found: Found[] }[] = [];
  for (const account of accounts) {
    const events = await eventsOf(account);
    const at = events.findLast(({ action }) => action === 'moved')?.at ?? 0;
    const calledSpam = new Set(events.filter(({ cause }) => cause === 'dragged').map(({ id }) => id));
    const moves = events.filter((event) => event.at === at && event.action === 'moved' && !calledSpam.has(event.id));
    sweeps.push({ at, found: moves.map(({ id }) => ({ account, id })) });
  }
  const latest = Math.max(...sweeps.map(({ at }) => at));
  return sweeps.filter(({ at }) => at === latest).flatMap(({ found }) => found);
}

function outcomeText({ outcome, folder, error }: Corrected, taught: boolean): string {
  if (outcome === 'done') return `back in ${folder}${taught ? ' and learnt as good' : ''}`;
  if (outcome === 'already') return `already in ${folder}`;
  if (outcome === 'trashed') return `not returned: it has been deleted, and is in ${folder}`;
  if (outcome === 'pending') return `not seen back yet, and left to the next sweep: ${error}`;
  return outcome === 'gone' ? 'not found in Junk: it has been deleted or purged' : `not returned: ${error}`;
}

export const action: Action<{ last?: boolean; account?: string; json?: boolean }> = async (ids, options) => {
  const { last = false } = options;
  if (last === ids.length > 0)
    throw new Failure('usage', { code: 'arguments', cause: 'give either ids from "mailsweep history", or --last' });
  const accounts = await accountsFor(options, true);
  const found = last ? await lastMoved(accounts) : [];
  for (const id of ids) found.push(await findMessage(accounts, id));

  const results: (Corrected & { account: string; subject: string })[] = [];
  for (const [account, group] of groupBy(found, (message) => message.account)) {
    const wanted = [...new Set(group.map(({ id }) => id))];
    const subjects = new Map((await eventsOf(account)).map(({ id, subject }) => [id, subject]));
    const outcomes = await correct(account, wanted, last ? 'return' : 'not-spam').catch((error: unknown) =>
      wanted.map((id): Corrected => ({ id, outcome: 'failed', error: messageOf(error) })),
    );
    for (const { id, ...rest } of outcomes) {
      results.push({ account: account.name, id: shortId(id), subject: subjects.get(id) ?? '', ...rest });
    }
  }

  const worked = ({ outcome }: Corrected): boolean => outcome === 'done' || outcome === 'already';
  if (options.json) printJson({ messages: results });
  else if (results.length === 0) print('No sweep has moved anything yet.');
  else
    printTable(
      results
        .filter(worked)
        .map((it) => [
          ...(accounts.length > 1 ? [it.account] : []),
          it.id,
          { text: it.subject, most: 50 },
          outcomeText(it, !last),
        ]),
    );
  for (const result of results)
    if (!worked(result)) printError(printable(`${result.id}: ${outcomeText(result, !last)}`));
  return results.every(worked);
};
