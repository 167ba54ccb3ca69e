import { type Logger, pino } from 'pino';
import { faultText } from '../base/failure.ts';
import { inertJson } from '../base/printable.ts';
import { isNotable } from '../learning/causes.ts';
import type { SweepReport } from '../sweep/report.ts';

export type Log = Logger;

/** JSON lines on standard error. */
export function createLog(verbose: boolean): Log {
  return pino(
    {
      level: verbose ? 'debug' : 'info',
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    { write: (line) => process.stderr.write(inertJson(line)) },
  );
}

/** `always` logs even a sweep that found nothing to do. */
export function logSweep(log: Log, report: SweepReport, always: boolean, retryInSeconds?: number): void {
  const { ok, error, fault, checked, moved, learned, missing, events } = report;
  for (const { id, action, sender, subject, score, rule, cause, count } of events.filter(isNotable)) {
    log.info({ id, sender, subject, score, rule, cause, count }, action);
  }
  if (fault?.code === 'braked' && error === faultText(fault)) log.warn({ checked, learned, error }, 'braked');
  else if (!ok) log.error({ checked, moved, learned, error, stack: fault?.stack, retryInSeconds }, 'sweep failed');
  else log[always || events.length > 0 ? 'info' : 'debug']({ checked, moved, learned, missing }, 'swept');
}
