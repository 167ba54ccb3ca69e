import { faultText } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import { agoText } from '../../base/time.ts';
import type { Account } from '../../config/account.ts';
import { selectAccounts } from '../../config/load.ts';
import { storiesOf } from '../../learning/stories.ts';
import { RECENT_DAYS, recentStories, type Tally, tallyOf } from '../../review/activity.ts';
import { type Health, healthOf, inspectState } from '../../review/health.ts';
import { retryText } from '../../review/words.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { print, printJson } from '../terminal/output.ts';
import { type Cell, printTable } from '../terminal/table.ts';

type Status = Health & { last30Days: Tally };

const COUNTS: { heading: string; count: (status: Status) => number; unlessZero?: true }[] = [
  { heading: 'Good lessons', count: ({ lessons }) => lessons.ham },
  { heading: 'Spam lessons', count: ({ lessons }) => lessons.spam },
  { heading: 'Inferred', count: ({ inferred }) => inferred.ham + inferred.spam },
  { heading: 'Moved', count: ({ last30Days }) => last30Days.moved },
  { heading: 'Rescued', count: ({ last30Days }) => last30Days.rescued },
  { heading: 'Missed', count: ({ last30Days }) => last30Days.missed },
  { heading: 'Kept', count: ({ last30Days }) => last30Days.kept },
  { heading: 'Would move', count: ({ last30Days }) => last30Days.wouldMove, unlessZero: true },
];

async function statusOf(account: Account, now: number): Promise<Status> {
  const { events, damage } = await inspectState(account);
  return { ...(await healthOf(account, damage, now)), last30Days: tallyOf(recentStories(storiesOf(events), now)) };
}

function printStatuses(statuses: Status[], now: number): void {
  const columns = COUNTS.filter(({ count, unlessZero }) => !unlessZero || statuses.some(count));
  const headings = ['Account', 'State', 'Last sweep', ...columns.map(({ heading }) => heading)];
  const rowOf = (status: Status): (string | Cell)[] => [
    status.name,
    { text: status.condition, style: !status.healthy ? 'red' : status.condition === 'ok' ? 'green' : 'yellow' },
    status.last ? agoText(status.last.at, now) : 'never',
    ...columns.map(({ count }) => ({ text: String(count(status)), right: true })),
  ];
  printTable([headings.map((text): Cell => ({ text, style: 'bold' })), ...statuses.map(rowOf)]);
  print(`\nEach message of the last ${RECENT_DAYS} days counts once, by where it ended.`);
  if (statuses.some(({ inferred }) => inferred.ham + inferred.spam > 0)) {
    print('Inferred lessons are guesses from what became of your mail, and are not among the good and spam lessons.');
  }
  for (const { name, fault, warnings, retryAt } of statuses) {
    for (const each of [fault ?? [], warnings].flat()) print(printable(`${name}: ${faultText(each)}`));
    if (retryAt) print(printable(`${name}: ${retryText(retryAt, now)} "mailsweep sweep" tries now.`));
  }
}

function jsonOf({
  name,
  healthy,
  condition,
  fault,
  warnings,
  retryAt,
  last,
  lessons,
  said,
  inferred,
  last30Days,
}: Status): object {
  const iso = (time: number): string => new Date(time).toISOString();
  const lastSweep = last && {
    time: iso(last.at),
    ok: !last.error,
    error: last.error,
    checked: last.checked,
    moved: last.moved,
  };
  return {
    name,
    ok: healthy,
    condition,
    advice: fault && faultText(fault),
    warnings: warnings.map((warning) => faultText(warning)),
    nextTry: retryAt && iso(retryAt),
    lastSweep: lastSweep ?? null,
    lessons,
    said,
    inferred,
    last30Days,
  };
}

export const action: Action<{ json?: boolean }> = async (names, options) => {
  const now = Date.now();
  const statuses: Status[] = [];
  // One at a time: each history is megabytes.
  for (const account of selectAccounts(await openConfig(options), names)) statuses.push(await statusOf(account, now));
  if (options.json) printJson({ accounts: statuses.map(jsonOf) });
  else printStatuses(statuses, now);
  return statuses.every(({ healthy }) => healthy);
};
