import { messageOf } from '../base/failure.ts';
import type { Account } from '../config/account.ts';
import { CURSORS, type CursorsData } from '../store/cursors.ts';
import { openJson } from '../store/json-file.ts';
import { openStateDir } from '../store/state-dir.ts';
import { isOverdue } from './overdue.ts';

export type Condition = 'ok' | 'observing' | 'learning' | 'new' | 'overdue' | 'braked' | 'failing';

export interface Health extends Pick<CursorsData, 'last' | 'succeeded' | 'totals' | 'lessons'> {
  name: string;
  condition: Condition;
  healthy: boolean;
  /** What is wrong or awaited, and what to do. */
  advice?: string;
}

const HEALTHY: Condition[] = ['ok', 'observing', 'learning'];

function conditionOf(account: Account, { last, summary, missing }: CursorsData, now: number): [Condition, string?] {
  if (!last) return ['new', 'It has not been swept yet. Run "mailsweep sweep".'];
  if (last.error) return [last.error === summary?.braked ? 'braked' : 'failing', last.error];
  if (isOverdue(account.schedule, last.at, now)) {
    const remedy =
      'Start "mailsweep run", or see "mailsweep service". If cron runs it less often, set "schedule" to match';
    return ['overdue', `It has missed three sweeps of its schedule (${account.schedule}). ${remedy}.`];
  }
  if (missing) return ['learning', `Too little mail to judge by yet. It needs ${missing}.`];
  if (account.mode === 'observe') return ['observing', 'It moves nothing until you set "mode" to "move".'];
  return ['ok'];
}

/** Whether an account is being kept clean, told from one small file. */
export async function healthOf(account: Account, now = Date.now()): Promise<Health> {
  let state = CURSORS.empty();
  let finding: [Condition, string?];
  try {
    state = (await openJson(openStateDir(account.stateDir), CURSORS)).data;
    finding = conditionOf(account, state, now);
  } catch (error) {
    finding = ['failing', messageOf(error)];
  }
  const [condition, advice] = finding;
  const { last, succeeded, totals, lessons } = state;
  return {
    name: account.name,
    condition,
    healthy: HEALTHY.includes(condition),
    advice,
    last,
    succeeded,
    totals,
    lessons,
  };
}
