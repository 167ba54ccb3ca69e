import { createTask, parse } from 'node-cron';
import { MINUTE, SECOND } from '../base/time.ts';

const MAX_MISSED = 3;

/** Whether three scheduled sweeps should have begun after `last`. node-cron can only count forward from now. */
export function isOverdue(schedule: string, last: number, now: number): boolean {
  const { second, minute, hour, dayOfMonth, month, dayOfWeek } = parse(schedule);
  const everyDay = dayOfMonth.length === 31 && month.length === 12 && dayOfWeek.length >= 7;
  // node-cron's matcher is slow to start, so it is asked only about days.
  const task = everyDay ? undefined : createTask(schedule, () => {});
  let missed = 0;
  for (let start = last - (last % MINUTE); start <= now && missed < MAX_MISSED; start += MINUTE) {
    const date = new Date(start);
    if (!minute.includes(date.getMinutes()) || !hour.includes(date.getHours())) continue;
    const ticks = second.map((offset) => start + offset * SECOND).filter((tick) => tick > last && tick <= now);
    missed += ticks.filter((tick) => task?.match(new Date(tick)) ?? true).length;
  }
  void task?.destroy();
  return missed >= MAX_MISSED;
}
