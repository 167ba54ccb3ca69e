import { messageOf } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import { timeText } from '../../base/time.ts';
import type { Account } from '../../config/account.ts';
import { selectAccounts } from '../../config/load.ts';
import { isNotable } from '../../learning/causes.ts';
import { isAboutMessage, isProbablyGood, rankedCloseCalls, storiesOf } from '../../learning/stories.ts';
import { matcherFor, NOT_IN_HISTORY, searchLineOf } from '../../review/search.ts';
import { type Event, readIntactHistory } from '../../store/history.ts';
import { openStateDir, type StateDir } from '../../store/state-dir.ts';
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
  probablyGood?: boolean;
  limit?: number;
  json?: boolean;
}

function isOfWantedKind(event: Event, options: Options): boolean {
  const { search, moved, learned, kept } = options;
  const everything = options.all || options.closeCalls || options.probablyGood || search !== undefined;
  if (!moved && !learned && !kept) return everything || isNotable(event) || isProbablyGood(event);
  const { action } = event;
  if (action === 'learnt') return Boolean(learned) && (everything || isNotable(event));
  return Boolean(action === 'kept' ? kept : moved && isAboutMessage(event) && action !== 'doubted');
}

/** The close calls, or what is probably good, less the mail that has since been deleted. */
async function stillOpen(dir: StateDir, events: Event[], options: Options): Promise<Event[]> {
  const stories = storiesOf(events);
  const { isOpen, openWhereabouts } = await import('../../review/whereabouts.ts');
  const whereaboutsOf = await openWhereabouts(dir);
  const close = new Set(options.closeCalls ? rankedCloseCalls(stories).map(({ event }) => event) : []);
  return [...stories.values()]
    .filter(({ latest }) => close.has(latest) || (options.probablyGood && isProbablyGood(latest)))
    .filter((story) => isOpen(whereaboutsOf(story)))
    .map(({ latest }) => latest);
}

async function wantedOf({ stateDir }: Account, options: Options): Promise<Event[]> {
  const { since = 0, search } = options;
  const dir = openStateDir(stateDir);
  const all = await readIntactHistory(dir);
  const events = options.closeCalls || options.probablyGood ? await stillOpen(dir, all, options) : all;
  const matches = search === undefined ? undefined : matcherFor(search);
  return events.filter(
    (event) => event.at >= since && isOfWantedKind(event, options) && (matches?.(searchLineOf(event)) ?? true),
  );
}

export const action: Action<Options> = async (names, options) => {
  const accounts = selectAccounts(await openConfig(options), [...names, options.account ?? []].flat());
  const limit = options.limit ?? (options.since || options.json ? Number.POSITIVE_INFINITY : DEFAULT_LIMIT);
  let rows: { account: string; event: Event }[] = [];
  let total = 0;
  let ok = true;
  for (const account of accounts) {
    const wanted = await wantedOf(account, options).catch((error: unknown) => {
      printError(printable(`${account.name}: ${messageOf(error)}`));
      ok = false;
      return [];
    });
    total += wanted.length;
    rows = rows.concat(wanted.map((event) => ({ account: account.name, event })));
    rows = rows.sort((a, b) => a.event.at - b.event.at).slice(-limit);
  }

  if (options.json) {
    printJson({ events: rows.map(({ account, event }) => ({ account, ...eventJson(event) })) });
    return ok;
  }
  const several = accounts.length > 1;
  printTable(
    rows.map(({ account, event }) => [timeText(event.at), ...(several ? [account] : []), ...eventCells(event)]),
  );
  if (total > rows.length) printError(`The newest ${rows.length} of ${total}. "--limit 0" lists them all.`);
  // From cron, any output at all becomes a mail.
  if (total > 0 || options.closeCalls || options.probablyGood) return ok;
  if (options.search !== undefined) printError(`Nothing matches. ${NOT_IN_HISTORY}`);
  else if (process.stderr.isTTY)
    printError('Nothing to list. A drag shows here after the next sweep; "--all" adds kept mail.');
  return ok;
};
