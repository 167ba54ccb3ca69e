import { Failure, messageOf } from '../../base/failure.ts';
import { groupBy } from '../../base/group.ts';
import { printable } from '../../base/printable.ts';
import { shellWord } from '../../base/shell-word.ts';
import type { Account } from '../../config/account.ts';
import { type Corrected, type Correction, correct } from '../../review/correct.ts';
import { type Found, findMessage } from '../../review/find.ts';
import { entriesCovering } from '../../senders/trust.ts';
import { type Event, readHistory, shortId } from '../../store/history.ts';
import { openStateDir } from '../../store/state-dir.ts';
import { accountsFor } from '../accounts.ts';
import type { Action } from '../command.ts';
import { print, printError, printJson } from '../terminal/output.ts';
import { printTable } from '../terminal/table.ts';

interface Result extends Corrected {
  account: string;
  subject: string;
  /** The entry of the block list that will move the sender's next message. */
  blockedBy?: string;
}

const isOurMove = ({ action }: Event): boolean => ['moved', 'auto-rescued', 'expired'].includes(action);
const historyOf = ({ stateDir }: Account): Promise<Event[]> => readHistory(openStateDir(stateDir));

/** What the latest sweep that moved anything moved. Idle sweeps since do not count. */
async function lastMoved(accounts: Account[]): Promise<Found[]> {
  const sweeps: { at: number; found: Found[] }[] = [];
  for (const account of accounts) {
    const events = await historyOf(account);
    const at = events.findLast(isOurMove)?.at ?? 0;
    const calledSpam = new Set(events.filter(({ cause }) => cause === 'dragged').map(({ id }) => id));
    // What was put back in Junk must not go on to the inbox when this is run again.
    const returned = new Set(events.filter((it) => it.action === 'returned' && it.at >= at).map(({ id }) => id));
    const isOpen = ({ id, action }: Event): boolean => (action === 'moved' ? !calledSpam.has(id) : !returned.has(id));
    const moves = events.filter((event) => event.at === at && isOurMove(event) && isOpen(event));
    sweeps.push({ at, found: moves.map(({ id }) => ({ account, id })) });
  }
  const latest = Math.max(...sweeps.map(({ at }) => at));
  return sweeps.filter(({ at }) => at === latest).flatMap(({ found }) => found);
}

/** The drag that would take back the last thing that happened to a message. */
function reverseOf(event: Event | undefined): Correction {
  if (event?.action === 'expired') return 'return';
  return event?.action === 'auto-rescued' ? 'spam' : 'not-spam';
}

const LEARNT = { 'not-spam': ' and learnt as good', spam: ' and learnt as spam', return: '' };

function outcomeText({ outcome, folder, error, blockedBy }: Result, correction: Correction): string {
  const block = blockedBy ? `; still blocked, until "mailsweep block --remove ${shellWord(blockedBy)}"` : '';
  switch (outcome) {
    case 'done':
      return `back in ${folder}${LEARNT[correction]}${block}`;
    case 'already':
      return `already in ${folder}${block}`;
    case 'pending':
      return `not seen to return, and left to the next sweep: ${error}`;
    case 'trashed':
      return `not returned: it has been deleted, and is in ${folder}`;
    case 'gone':
      return 'not found in Junk: it has been deleted or purged';
    case 'failed':
      return `not returned: ${error}`;
  }
}

async function undoIn(account: Account, ids: Set<string>, last: boolean): Promise<Map<Result, Correction>> {
  const latest = new Map((await historyOf(account)).map((event) => [event.id, event]));
  const results = new Map<Result, Correction>();
  for (const [correction, group] of groupBy(ids, (id) => (last ? 'return' : reverseOf(latest.get(id))))) {
    const outcomes = await correct(account, group, correction).catch((error: unknown) =>
      group.map((id): Corrected => ({ id, outcome: 'failed', error: messageOf(error) })),
    );
    for (const { id, ...rest } of outcomes) {
      const { sender = '', subject = '' } = latest.get(id) ?? {};
      const [blockedBy] = correction === 'spam' ? [] : entriesCovering(account.block, sender);
      results.set({ account: account.name, id: shortId(id), subject, ...rest, blockedBy }, correction);
    }
  }
  return results;
}

export const action: Action<{ last?: boolean; account?: string; json?: boolean }> = async (ids, options) => {
  const { last = false } = options;
  if (last === ids.length > 0) {
    throw new Failure('usage', { code: 'arguments', cause: 'give either ids from "mailsweep history", or --last' });
  }
  const accounts = await accountsFor(options, true);
  const found = last ? await lastMoved(accounts) : [];
  for (const id of ids) found.push(await findMessage(accounts, id));

  const results: [Result, Correction][] = [];
  for (const [account, group] of groupBy(found, (message) => message.account)) {
    for (const result of await undoIn(account, new Set(group.map(({ id }) => id)), last)) results.push(result);
  }

  const worked = ([{ outcome }]: [Result, Correction]): boolean => outcome === 'done' || outcome === 'already';
  const rows = results
    .filter(worked)
    .map(([result, correction]) => [
      ...(accounts.length > 1 ? [result.account] : []),
      result.id,
      { text: result.subject, most: 50 },
      outcomeText(result, correction),
    ]);
  if (options.json) printJson({ messages: results.map(([result]) => result) });
  else if (results.length === 0) print('No sweep has moved anything yet.');
  else printTable(rows);
  for (const [result, correction] of results.filter((it) => !worked(it))) {
    printError(printable(`${result.id}: ${outcomeText(result, correction)}`));
  }
  return results.every(worked);
};
