import { advice, Failure } from '../base/failure.ts';
import type { Account } from '../config/account.ts';
import { LEDGER } from '../ledger/format.ts';
import { openJson } from '../store/json-file.ts';
import { LESSONS } from '../store/lessons.ts';
import { openStateDir } from '../store/state-dir.ts';
import { eventsOf } from './activity.ts';

const MAX_LISTED = 10;

export interface Found {
  account: Account;
  id: string;
}

export const looksLikeId = (text: string): boolean => /^[0-9a-f]{4,24}$/i.test(text);

/** The history forgets sooner than the ledger and the lessons, which cost more to open. */
const PLACES: ((account: Account) => Promise<{ id: string }[]>)[] = [
  eventsOf,
  async ({ stateDir }) => (await openJson(openStateDir(stateDir), LEDGER)).data.entries,
  async ({ stateDir }) => (await openJson(openStateDir(stateDir), LESSONS)).data.lessons,
];

function ambiguity(short: string, found: Found[]): Failure {
  const listed = (items: string[]): string => {
    const distinct = [...new Set(items)];
    const more = distinct.length - MAX_LISTED;
    return distinct.slice(0, MAX_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '');
  };
  if (new Set(found.map(({ id }) => id)).size > 1) {
    const cause = `${short} could be ${listed(found.map(({ account, id }) => `${id} in ${account.name}`))}`;
    return new Failure('usage', { code: 'ambiguous-id', cause, remedy: 'Give more of the id, or --account' });
  }
  const cause = `${short} is in several accounts: ${listed(found.map(({ account }) => account.name))}`;
  return new Failure('usage', { code: 'ambiguous-account', cause, remedy: 'Choose one with --account' });
}

/** The one message whose id starts with `short`. */
export async function findMessage(accounts: Account[], short: string): Promise<Found> {
  const start = short.toLowerCase();
  for (const place of looksLikeId(short) ? PLACES : []) {
    const found: Found[] = [];
    for (const account of accounts) {
      const ids = (await place(account)).map(({ id }) => id).filter((id) => id.startsWith(start));
      for (const id of new Set(ids)) found.push({ account, id });
    }
    const [only, another] = found;
    if (only && !another) return only;
    if (only) throw ambiguity(short, found);
  }
  throw new Failure('usage', {
    code: 'no-such-id',
    cause: `no message has the id ${short}`,
    remedy: advice`${{ command: 'mailsweep history --all' }} lists the ids`,
  });
}
