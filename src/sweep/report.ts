import { Failure, type FailureKind, kindOf, messageOf } from '../base/failure.ts';
import { redact } from '../base/secrets.ts';
import type { Label } from '../filter/classifier.ts';
import type { Event } from '../store/history.ts';

const MAX_ERROR_LENGTH = 1000;

export interface SweepReport {
  name: string;
  ok: boolean;
  error?: string;
  /** Set if the sweep was cut short, and says what can help. */
  failure?: FailureKind;
  retryAfter?: number;
  /** Messages classified. */
  checked: number;
  /** Messages confirmed in Junk, or in a dry run those that would go. */
  moved: number;
  /** Lessons added or relabelled. */
  learned: Record<Label, number>;
  junkFolder?: string;
  /** What the filter needs before it can judge. */
  missing?: string;
  /** Every verdict and lesson. */
  events: Event[];
}

export function emptyReport(name: string): SweepReport {
  return { name, ok: true, checked: 0, moved: 0, learned: { spam: 0, ham: 0 }, events: [] };
}

/** Reports trouble that the sweep goes on in spite of. */
export function addProblem(report: SweepReport, words: string): void {
  report.ok = false;
  // The latest comes first: it is the one that stopped the work.
  report.error = (report.error ? `${words}; ${report.error}` : words).slice(0, MAX_ERROR_LENGTH);
}

/** Reports what ended the sweep. What it had done by then stays in the report. */
export function addFailure(report: SweepReport, error: unknown): void {
  addProblem(report, redact(messageOf(error)));
  report.failure = kindOf(error);
  if (error instanceof Failure) report.retryAfter = error.retryAfter;
}
