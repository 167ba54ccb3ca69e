import { counted } from '../../base/counted.ts';
import { printable } from '../../base/printable.ts';
import { fit } from '../../cli/terminal/width.ts';
import type { Account } from '../../config/account.ts';
import { junkWords } from '../check/findings.ts';
import type { Trial } from '../check/trial.ts';

const MAX_LISTED = 10;

/** What a trial found, for someone deciding whether to go on. */
export function previewOf(account: Account, { folders, report }: Trial): string[] {
  if (!folders || !report) return [];
  const lines = [`Logged in to ${account.host} as ${account.user}; ${junkWords(folders)}.`];
  const { ham, spam } = report.learned;
  if (ham + spam > 0) lines.push(`The mailbox has ${ham} good and ${spam} spam messages to learn from.`);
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
