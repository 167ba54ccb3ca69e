export const DEFAULT_SCHEDULE = '*/5 * * * *';

/** How many values the hour, minute and second fields have. */
const CYCLES = [24, 60, 60];

/** What is wrong with a cron expression, if anything. */
export async function scheduleProblem(schedule: string): Promise<string | undefined> {
  // Every command loads the config, and most need not pay for importing node-cron.
  if (schedule === DEFAULT_SCHEDULE) return undefined;
  const { validate } = await import('node-cron');
  if (!validate(schedule)) {
    return `must be a cron expression (minute, hour, day, month, weekday) such as "${DEFAULT_SCHEDULE}"`;
  }
  const clock = schedule.split(' ').slice(0, -3).reverse();
  if (clock.some((field, index) => Number(/\/(\d+)/.exec(field)?.[1]) > (CYCLES[index] ?? 0))) {
    return 'has a step longer than its field, which cron cannot count: for every two hours, write "0 */2 * * *"';
  }
  const [day, , weekday] = schedule.split(' ').slice(-3);
  if (weekday && [day, weekday].every((field) => field !== '*' && field !== '?')) {
    return 'names both a day of the month and a weekday, which cron and "mailsweep run" would read differently: make one of them *';
  }
  return undefined;
}
