import { faultText } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import type { Account } from '../../config/account.ts';
import { selectAccounts } from '../../config/load.ts';
import { eventsOf, isRecent, type Tally, tallyOf } from '../../review/activity.ts';
import { type Health, healthOf } from '../../review/health.ts';
import { agoText } from '../../review/words.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { print, printJson } from '../terminal/output.ts';
import { type Cell, printTable } from '../terminal/table.ts';

const COUNTS = ['Good lessons', 'Spam lessons', 'Moved', 'Rescued', 'Missed'];

type Status = Health & { last30Days: Tally };

async function statusOf(account: Account, now: number): Promise<Status> {
  const recent = (await eventsOf(account)).filter((event) => isRecent(event, now));
  return { ...(await healthOf(account, now)), last30Days: tallyOf(recent) };
}

function rowOf({ name, condition, healthy, last, lessons, last30Days }: Status, now: number): (string | Cell)[] {
  const counts = [lessons.ham, lessons.spam, last30Days.moved, last30Days.rescued, last30Days.missed];
  return [
    name,
    { text: condition, style: !healthy ? 'red' : condition === 'ok' ? 'green' : 'yellow' },
    last ? agoText(last.at, now) : 'never',
    ...counts.map((count) => ({ text: String(count), right: true })),
  ];
}

function jsonOf({ name, healthy, condition, fault, last, lessons, last30Days }: Status): object {
  const { at = 0, ...outcome } = last ?? {};
  const lastSweep = last ? { time: new Date(at).toISOString(), ok: !last.error, ...outcome } : null;
  return { name, ok: healthy, condition, advice: fault && faultText(fault), lastSweep, lessons, last30Days };
}

export const action: Action<{ json?: boolean }> = async (names, options) => {
  const now = Date.now();
  const statuses: Status[] = [];
  // One at a time: each history is megabytes.
  for (const account of selectAccounts(await openConfig(options), names)) statuses.push(await statusOf(account, now));
  if (options.json) {
    printJson({ accounts: statuses.map(jsonOf) });
  } else {
    const headings = ['Account', 'State', 'Last sweep', ...COUNTS].map((text): Cell => ({ text, style: 'bold' }));
    printTable([headings, ...statuses.map((status) => rowOf(status, now))]);
    print('\nMoved, rescued and missed are over the last 30 days.');
    for (const { name, fault } of statuses) if (fault) print(printable(`${name}: ${faultText(fault)}`));
  }
  return statuses.every(({ healthy }) => healthy);
};
