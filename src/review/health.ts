import { createTask, parse } from 'node-cron';
import { advice, type Fault, faultOf } from '../base/failure.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { CURSORS, type CursorsData } from '../store/cursors.ts';
import { openJson } from '../store/json-file.ts';
import { openStateDir } from '../store/state-dir.ts';

export type Condition = 'ok' | 'observing' | 'learning' | 'new' | 'overdue' | 'braked' | 'failing';

export interface Health extends Pick<CursorsData, 'last' | 'succeeded' | 'totals' | 'lessons'> {
  name: string;
  condition: Condition;
  healthy: boolean;
  /** What is wrong or awaited, and what to do. */
  fault?: Fault;
}

const HEALTHY: Condition[] = ['ok', 'observing', 'learning'];
const MAX_MISSED_SWEEPS = 3;

/** Whether three scheduled sweeps should have begun after `last`. node-cron can only count forward from now. */
export function isOverdue(schedule: string, last: number, now: number): boolean {
  const { second, minute, hour, dayOfMonth, month, dayOfWeek } = parse(schedule);
  const everyDay = dayOfMonth.length === 31 && month.length === 12 && dayOfWeek.length >= 7;
  // node-cron's matcher is slow to start, so it is asked only about days.
  const task = everyDay ? undefined : createTask(schedule, () => {});
  let missed = 0;
  for (let start = last - (last % MINUTE); start <= now && missed < MAX_MISSED_SWEEPS; start += MINUTE) {
    const date = new Date(start);
    if (!minute.includes(date.getMinutes()) || !hour.includes(date.getHours())) continue;
    const ticks = second.map((offset) => start + offset * SECOND).filter((tick) => tick > last && tick <= now);
    missed += ticks.filter((tick) => task?.match(new Date(tick)) ?? true).length;
  }
  void task?.destroy();
  return missed >= MAX_MISSED_SWEEPS;
}

type Diagnosis = Pick<Health, 'condition' | 'fault'>;

function diagnose({ schedule, mode }: Account, { last, summary, missing }: CursorsData, now: number): Diagnosis {
  const found = (condition: Condition, cause: string, remedy?: Fault['remedy']): Diagnosis => ({
    condition,
    fault: { code: condition, cause, remedy },
  });
  if (!last) return found('new', 'It has not been swept yet', advice`Run ${{ command: 'mailsweep sweep' }}.`);
  if (last.error) return found(last.error === summary?.braked ? 'braked' : 'failing', last.error);
  if (isOverdue(schedule, last.at, now)) {
    const remedy = advice`Start ${{ command: 'mailsweep run' }}, or see ${{ command: 'mailsweep service' }}. If cron runs it less often, set ${{ key: 'schedule' }} to match.`;
    return found('overdue', `It has missed three sweeps of its schedule (${schedule})`, remedy);
  }
  if (missing) return found('learning', 'Too little mail to judge by yet', `It needs ${missing}.`);
  if (mode === 'observe') return found('observing', 'It moves nothing until you set "mode" to "move".');
  return { condition: 'ok' };
}

/** Whether an account is being kept clean, told from one small file. */
export async function healthOf(account: Account, now = Date.now()): Promise<Health> {
  let state = CURSORS.empty();
  let diagnosis: Diagnosis;
  try {
    state = (await openJson(openStateDir(account.stateDir), CURSORS)).data;
    diagnosis = diagnose(account, state, now);
  } catch (error) {
    diagnosis = { condition: 'failing', fault: faultOf(error) };
  }
  const { last, succeeded, totals, lessons } = state;
  const healthy = HEALTHY.includes(diagnosis.condition);
  return { name: account.name, ...diagnosis, healthy, last, succeeded, totals, lessons };
}
