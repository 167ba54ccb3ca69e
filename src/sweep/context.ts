import type { Progress } from '../base/progress.ts';
import type { Account } from '../config/account.ts';
import type { Reader } from '../imap/mailbox.ts';
import { Training } from '../learning/training.ts';
import { Ledger } from '../ledger/ledger.ts';
import { Senders } from '../senders/senders.ts';
import { appendHistory } from '../store/history.ts';
import { damaged } from '../store/json-file.ts';
import { LESSONS } from '../store/lessons.ts';
import type { StateDir } from '../store/state-dir.ts';
import { FolderReader } from './observe/folder-reader.ts';
import { Messages } from './observe/messages.ts';
import type { Journal } from './report.ts';

/** An account with its mailbox and its state folder at hand. */
export interface Visit {
  readonly account: Account;
  readonly dir: StateDir;
  readonly reader: Reader;
  readonly journal: Journal;
  readonly now: number;
  readonly progress: Progress;
}

/** The tools of a sweep. It holds nothing that a step has found, and nothing that can change the mailbox. */
export interface Context extends Omit<Visit, 'reader'> {
  readonly reader: FolderReader;
  readonly ledger: Ledger;
  readonly senders: Senders;
  readonly training: Training;
  readonly messages: Messages;
}

export async function openContext(visit: Visit): Promise<Context> {
  const { account, dir, journal, progress } = visit;
  const [ledger, training] = await Promise.all([Ledger.open(dir), Training.open(account, dir, progress, visit.now)]);
  const senders = await Senders.open(dir, account);
  ledger.checkMailbox(account);
  if (!training.lessons.found && ledger.where(({ taught, weighed }) => taught || weighed).length > 0) {
    throw damaged(dir.pathOf(LESSONS.name), 'it is missing');
  }
  const reader = new FolderReader(visit.reader, ledger, journal);
  return { ...visit, reader, ledger, senders, training, messages: new Messages(reader, ledger, progress) };
}

/** The ledger goes last: until it is saved, the next sweep finds the same things again. */
export async function saveLedger({ dir, journal, senders, ledger }: Context): Promise<void> {
  await senders.save();
  await appendHistory(dir, journal.takeEvents());
  await ledger.save();
}
