import type { Progress } from '../base/progress.ts';
import type { Account } from '../config/account.ts';
import type { Reader } from '../imap/mailbox.ts';
import type { Training } from '../learning/training.ts';
import type { Entry } from '../ledger/format.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Event } from '../store/history.ts';
import type { StateDir } from '../store/state-dir.ts';
import type { Folders } from './folders.ts';
import type { Messages } from './messages.ts';
import type { SweepReport } from './report.ts';

/** A message that the server fails on this many sweeps is left alone. */
export const MAX_FAILURES = 5;

/** An account with its mailbox and its files at hand. */
export interface Visit {
  account: Account;
  dir: StateDir;
  reader: Reader;
  report: SweepReport;
  now: number;
  progress: Progress;
}

/** What the steps of a sweep work on. It holds nothing that can change the mailbox. */
export interface Pass extends Visit {
  folders: Folders;
  ledger: Ledger;
  training: Training;
  messages: Messages;
  /** Moves that were under way before this pass began. */
  resumed: Set<Entry>;
  /** No sweep has seen this mailbox yet. */
  first: boolean;
  /** When the mailbox was last seen through. */
  previous: number;
  /** Mail received before this is too old to move. */
  horizon: number;
  /** How many of the report's events are in the history file. */
  recorded: number;
}

export function record({ report, now }: Visit, event: Omit<Event, 'at'>): void {
  report.events.push({ at: now, ...event });
}
