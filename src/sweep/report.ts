import { type FailureKind, type Fault, faultOf, faultText, kindOf } from '../base/failure.ts';
import { redact } from '../base/secrets.ts';
import type { Label } from '../filter/classifier.ts';
import { CAUSES } from '../learning/causes.ts';
import type { Event } from '../store/history.ts';

const MAX_ERROR_LENGTH = 1000;

/** What a first sweep made of a folder. */
export interface PastFolder {
  folder: string;
  /** How many messages it holds. */
  messages: number;
  /** Learnt as good, and as spam. */
  ham: number;
  spam: number;
  /** Not learnt, as they look like the opposite of what their place says. */
  doubted: number;
}

export interface SweepReport {
  name: string;
  ok: boolean;
  /** Every fault in words, the latest first. */
  error?: string;
  /** The latest, which is the one that stopped the work, if any did. */
  fault?: Fault;
  /** Set if the sweep was cut short, and says what can help. */
  failure?: FailureKind;
  retryAfter?: number;
  /** Messages classified. */
  checked: number;
  /** Messages confirmed in Junk, or in a dry run those that would go. */
  moved: number;
  /** Lessons added or relabelled. */
  learned: Record<Label, number>;
  /** Lessons of the lowest grade, which are not among `learned`. */
  inferred: Record<Label, number>;
  /** What the owner should know, though it is no failure. */
  warnings?: Fault[];
  junkFolder?: string;
  /** What a first sweep found. */
  past?: PastFolder[];
  /** What the filter needs before it can judge. */
  missing?: string;
  /** Every verdict and lesson. */
  events: Event[];
}

/** Where the steps of a sweep write down what they do, so that it is in the report however the sweep ends. */
export class Journal {
  readonly report: SweepReport;
  readonly #now: number;
  #taken = 0;

  constructor(name: string, now: number) {
    this.report = {
      name,
      ok: true,
      checked: 0,
      moved: 0,
      learned: { spam: 0, ham: 0 },
      inferred: { spam: 0, ham: 0 },
      events: [],
    };
    this.#now = now;
  }

  record(event: Omit<Event, 'at'>): void {
    this.report.events.push({ at: this.#now, ...event });
    if (event.action === 'moved') this.report.moved += event.count ?? 1;
    const taught = event.action === 'learnt' && event.cause && CAUSES[event.cause];
    if (taught) this.report[taught.grade === 'inferred' ? 'inferred' : 'learned'][taught.label]++;
  }

  /** The events since the last call, for the history file. */
  takeEvents(): Event[] {
    const events = this.report.events.slice(this.#taken);
    this.#taken += events.length;
    return events;
  }

  warn(fault: Fault): void {
    this.report.warnings = [...(this.report.warnings ?? []), fault];
  }

  /** Trouble that the sweep goes on in spite of. */
  problem(fault: Fault): void {
    const { report } = this;
    report.ok = false;
    report.fault = { ...fault, cause: redact(fault.cause) };
    const text = faultText(report.fault);
    if (report.error?.includes(text)) return;
    report.error = (report.error ? `${text}; ${report.error}` : text).slice(0, MAX_ERROR_LENGTH);
  }

  /** What ended the sweep. */
  fail(error: unknown): void {
    const fault = faultOf(error);
    this.problem(fault);
    this.report.failure = kindOf(error);
    this.report.retryAfter = fault.retryAfter;
  }
}
