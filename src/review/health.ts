import { stat } from 'node:fs/promises';
import { createTask, parse } from 'node-cron';
import { advice, type Fault, faultOf, faultText } from '../base/failure.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { LEDGER } from '../ledger/format.ts';
import { CURSORS, type CursorsData, readRetry } from '../store/cursors.ts';
import { type Event, readIntactHistory } from '../store/history.ts';
import { type Format, openJson } from '../store/json-file.ts';
import { LESSONS } from '../store/lessons.ts';
import { SENDERS } from '../store/senders.ts';
import { openStateDir } from '../store/state-dir.ts';

export type Condition = 'ok' | 'observing' | 'learning' | 'new' | 'overdue' | 'braked' | 'failing';

type Counts = CursorsData['lessons'];

export interface Health extends Pick<CursorsData, 'last' | 'succeeded' | 'totals'> {
  name: string;
  condition: Condition;
  /** The lessons that were said or seen. */
  lessons: Counts;
  inferred: Counts;
  /** Of `lessons`, those that are the owner's own word. */
  said: Counts;
  healthy: boolean;
  /** What is wrong or awaited, and what to do. */
  fault?: Fault;
  /** What the owner should know, though the account works. */
  warnings: Fault[];
  /** When a running service will try again. */
  retryAt?: number;
}

/** The files that no sweep can do without. */
export const VITAL_FILES: Format<object>[] = [LEDGER, LESSONS, SENDERS];

const NONE: Counts = { ham: 0, spam: 0 };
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
  if (last.error && last.error !== summary?.braked) {
    // The fault has the remedy apart, but is only the last of what went wrong.
    const fault =
      last.fault && faultText(last.fault) === last.error ? last.fault : { code: 'failed', cause: last.error };
    return { condition: 'failing', fault };
  }
  if (isOverdue(schedule, last.at, now)) {
    const remedy = advice`Start ${{ command: 'mailsweep run' }}, or see ${{ command: 'mailsweep service' }}. If cron runs it less often, set ${{ key: 'schedule' }} to match.`;
    return found('overdue', `It has missed three sweeps of its schedule (${schedule})`, remedy);
  }
  if (summary?.braked) return found('braked', summary.braked);
  if (missing) return found('learning', 'Too little mail to judge by yet', `It needs ${missing}.`);
  if (mode === 'observe') {
    return found('observing', 'It moves nothing', advice`Set ${{ key: 'mode', value: 'move' }} when you trust it.`);
  }
  return { condition: 'ok' };
}

/**
 * An account's history, and what is wrong with its state files. A sweep fails on a damaged vital file, so only those
 * that have changed since the last sweep need opening.
 */
export async function inspectState(
  { stateDir }: Account,
  vital = VITAL_FILES,
): Promise<{ events: Event[]; damage?: Fault }> {
  const dir = openStateDir(stateDir);
  const changedAt = async (name: string): Promise<number> =>
    (await stat(dir.pathOf(name)).catch(() => {}))?.ctimeMs ?? 0;
  let events: Event[] = [];
  try {
    events = await readIntactHistory(dir);
    const swept = await changedAt(CURSORS.name);
    for (const format of vital) if ((await changedAt(format.name)) >= swept) await openJson(dir, format);
    return { events };
  } catch (error) {
    return { events, damage: faultOf(error) };
  }
}

/** Whether an account is being kept clean. `damage` is what `inspectState` found. */
export async function healthOf(account: Account, damage: Fault | undefined, now: number): Promise<Health> {
  const dir = openStateDir(account.stateDir);
  let state = CURSORS.empty();
  let diagnosis: Diagnosis;
  let retryAt: number | undefined;
  try {
    state = (await openJson(dir, CURSORS)).data;
    diagnosis = damage ? { condition: 'failing', fault: damage } : diagnose(account, state, now);
    if (diagnosis.condition === 'failing') retryAt = await readRetry(dir, now);
  } catch (error) {
    diagnosis = { condition: 'failing', fault: faultOf(error) };
  }
  const { last, succeeded, totals, lessons: all, grades } = state;
  const { said, inferred } = grades ?? { said: NONE, inferred: NONE };
  const lessons = { ham: all.ham - inferred.ham, spam: all.spam - inferred.spam };
  const warnings = state.summary?.warnings ?? [];
  const healthy = HEALTHY.includes(diagnosis.condition);
  return {
    name: account.name,
    ...diagnosis,
    healthy,
    warnings,
    retryAt,
    last,
    succeeded,
    totals,
    lessons,
    said,
    inferred,
  };
}
