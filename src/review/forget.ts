import type { Account } from '../config/account.ts';
import { CURSORS } from '../store/cursors.ts';
import { HISTORY } from '../store/history.ts';
import { LEDGER } from '../store/ledger.ts';
import { LESSONS } from '../store/lessons.ts';
import { withLock } from '../store/lock.ts';
import { MODEL } from '../store/model.ts';
import { Ledger } from '../sweep/ledger.ts';
import { Training } from '../sweep/training.ts';

/** Says whether there was such a lesson. */
export function forgetLesson(account: Account, id: string): Promise<boolean> {
  return withLock(account.stateDir, async (shelf) => {
    const [ledger, training] = await Promise.all([Ledger.open(shelf), Training.open(account, shelf)]);
    if (!training.drop(id)) return false;
    const entry = ledger.entries.get(id);
    if (entry) {
      // Otherwise keeping the message would teach it again.
      Object.assign(entry, { taught: true, lesson: undefined });
      await ledger.save();
    }
    await training.publish();
    return true;
  });
}

/** Says whether the sender was trusted. */
export function forgetSender(account: Account, address: string): Promise<boolean> {
  return withLock(account.stateDir, async (shelf) => {
    const ledger = await Ledger.open(shelf);
    if (!ledger.trusted.delete(address)) return false;
    await ledger.save();
    return true;
  });
}

/** For an account that now points at another server or user. Lessons, trust and rescues stay. */
export function forgetMailbox(account: Account): Promise<void> {
  return withLock(account.stateDir, async (shelf) => {
    const ledger = await Ledger.open(shelf);
    ledger.loseUids(new Set(ledger.data.cursors.map(({ folder }) => folder)));
    Object.assign(ledger.data, { mailbox: undefined, cursors: [] });
    await ledger.save();
  });
}

/** In this order, whatever a kill leaves behind still opens. */
export function forgetAll(account: Account): Promise<void> {
  return withLock(account.stateDir, async (shelf) => {
    for (const { name } of [CURSORS, LEDGER, MODEL, LESSONS, HISTORY]) await shelf.remove(name);
  });
}
