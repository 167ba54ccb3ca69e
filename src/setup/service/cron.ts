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

const NAMES = 'sun mon tue wed thu fri sat jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** Whether a range runs over the end of its field, as `22-2` and `fri-mon` do. */
function wraps(time: string): boolean {
  const rank = (word = ''): number => (NAMES.includes(word) ? NAMES.indexOf(word) : Number(word));
  return [...time.matchAll(/(\w+)-(\w+)/g)].some(([, first, last]) => rank(first) > rank(last));
}

/** cron has no field for seconds, and knows neither node-cron's L, W and # nor a range that wraps. */
function crontabTime({ name, schedule }: Account): string {
  const time = schedule.toLowerCase().split(' ').slice(-5).join(' ').replaceAll('?', '*');
  if (time.startsWith('@')) return time;
  const shortNames = time.replace(/([a-z]{3})[a-z]+/g, '$1');
  if (/[lw#]/.test(shortNames.replace(/[a-z]{3}/g, '')) || wraps(shortNames)) {
    const cause = `cron cannot follow "${schedule}", the schedule of ${name}`;
    throw new Failure('usage', { code: 'not-for-cron', cause, remedy: 'simplify it, or use a service' });
  }
  return shortNames;
}
