import { Failure } from '../../base/failure.ts';
import { shellWord } from '../../base/shell-word.ts';
import type { Account } from '../../config/account.ts';
import type { Launch, Recipe } from './launch.ts';

/** One line for each schedule. Where all accounts share one, the line names none and so covers those added later. */
export function cronRecipe({ words, environment }: Launch, self: string, accounts: Account[]): Recipe {
  const schedules = [...new Set(accounts.map(crontabTime))];
  const lines = schedules.map((time) => {
    const names = accounts.filter((account) => crontabTime(account) === time).map(({ name }) => name);
    const command = [
      ...environment.map(([name, value]) => `${name}=${shellWord(value)}`),
      ...[...words, 'sweep', '--quiet', ...(schedules.length > 1 ? ['--', ...names] : [])].map(shellWord),
    ];
    // To cron, a bare % is a line break.
    return `${time} ${command.join(' ').replaceAll('%', '\\%')}`;
  });
  return { text: lines.join('\n'), steps: [`(crontab -l; ${self} cron) | crontab -`] };
}

/** cron has no field for seconds, and does not know node-cron's L, W and #. */
function crontabTime({ name, schedule }: Account): string {
  const time = schedule.toLowerCase().split(' ').slice(-5).join(' ').replaceAll('?', '*');
  if (time.startsWith('@')) return time;
  const shortNames = time.replace(/([a-z]{3})[a-z]+/g, '$1');
  if (/[lw#]/.test(shortNames.replace(/[a-z]{3}/g, ''))) {
    const cause = `cron cannot follow "${schedule}", the schedule of ${name}`;
    throw new Failure('usage', { code: 'not-for-cron', cause, remedy: 'simplify it, or use a service' });
  }
  return shortNames;
}
