import { advice, Failure } from '../base/failure.ts';
import type { Account } from '../config/account.ts';
import { LEDGER } from '../ledger/format.ts';
import { openJson } from '../store/json-file.ts';
import { LESSONS } from '../store/lessons.ts';
import { openStateDir } from '../store/state-dir.ts';
import { eventsOf } from './activity.ts';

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
    if (only) {
      const choices = found.slice(0, 5).map(({ account, id }) => `${id} in ${account.name}`);
      throw new Failure('usage', {
        code: 'ambiguous-id',
        cause: `${short} could be ${choices.join(' or ')}`,
        remedy: 'Give more of the id, or --account',
      });
    }
  }
  throw new Failure('usage', {
    code: 'no-such-id',
    cause: `no message has the id ${short}`,
    remedy: advice`${{ command: 'mailsweep history --all' }} lists the ids`,
  });
}
