import { selectAccounts } from '../../config/load.ts';
import { isNotable, isPast } from '../../learning/causes.ts';
import { closeCalls, eventsOf, matches } from '../../review/activity.ts';
import { timeText } from '../../review/words.ts';
import type { Event } from '../../store/history.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { eventCells, eventJson } from '../terminal/events.ts';
import { printError, printJson } from '../terminal/output.ts';
import { printTable } from '../terminal/table.ts';

const DEFAULT_LIMIT = 50;

interface Options {
  account?: string;
  since?: number;
  search?: string;
  moved?: boolean;
  learned?: boolean;
  kept?: boolean;
  all?: boolean;
  closeCalls?: boolean;
  limit?: number;
  json?: boolean;
}

function isWanted(event: Event, options: Options): boolean {
  const { since = 0, search, moved, learned, kept } = options;
  if (event.at < since || (search !== undefined && !matches(event, search))) return false;
  const everything = options.all || options.closeCalls || search !== undefined;
  if (!moved && !learned && !kept) return everything || isNotable(event);
  const { action, cause } = event;
  if (action === 'learnt') return Boolean(learned) && (everything || !isPast(cause));
  return Boolean(action === 'kept' ? kept : moved);
}

export const action: Action<Options> = async (names, options) => {
  const accounts = selectAccounts(await openConfig(options), [...names, options.account ?? []].flat());
  const limit = options.limit ?? (options.since || options.json ? Number.POSITIVE_INFINITY : DEFAULT_LIMIT);
  let rows: { account: string; event: Event }[] = [];
  let total = 0;
  for (const account of accounts) {
    const events = await eventsOf(account);
    const wanted = (options.closeCalls ? closeCalls(events) : events).filter((event) => isWanted(event, options));
    total += wanted.length;
    rows = rows.concat(wanted.map((event) => ({ account: account.name, event })));
    rows = rows.sort((a, b) => a.event.at - b.event.at).slice(-limit);
  }

  if (options.json) {
    printJson({ events: rows.map(({ account, event }) => ({ account, ...eventJson(event) })) });
    return true;
  }
  const several = accounts.length > 1;
  printTable(
    rows.map(({ account, event }) => [timeText(event.at), ...(several ? [account] : []), ...eventCells(event)]),
  );
  if (total > rows.length) printError(`The newest ${rows.length} of ${total}. "--limit 0" lists them all.`);
  // From cron, any output at all becomes a mail.
  if (total === 0 && !options.closeCalls && process.stderr.isTTY) {
    printError('Nothing to list. A drag shows here after the next sweep; "--all" adds kept mail.');
  }
  return true;
};
