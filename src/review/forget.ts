import type { Account } from '../config/account.ts';
import { Training } from '../learning/training.ts';
import { LEDGER } from '../ledger/format.ts';
import { Ledger } from '../ledger/ledger.ts';
import { settleLesson } from '../ledger/transitions.ts';
import { CURSORS } from '../store/cursors.ts';
import { HISTORY } from '../store/history.ts';
import { LESSONS } from '../store/lessons.ts';
import { withLock } from '../store/lock.ts';
import { MODEL } from '../store/model.ts';

/** Says whether there was such a lesson. */
export function forgetLesson(account: Account, id: string): Promise<boolean> {
  return withLock(account.stateDir, async (dir) => {
    const [ledger, training] = await Promise.all([Ledger.open(dir), Training.open(account, dir)]);
    if (!training.drop(id)) return false;
    const entry = ledger.entries.get(id);
    if (entry) {
      // Otherwise keeping the message would teach it again.
      settleLesson({ entry });
      await ledger.save();
    }
    await training.publish();
    return true;
  });
}

/** Says whether the sender was trusted. */
export function forgetSender(account: Account, address: string): Promise<boolean> {
  return withLock(account.stateDir, async (dir) => {
    const ledger = await Ledger.open(dir);
    if (!ledger.trusted.delete(address)) return false;
    await ledger.save();
    return true;
  });
}

/** For an account that now points at another server or user. Lessons, trust and rescues stay. */
export function forgetMailbox(account: Account): Promise<void> {
  return withLock(account.stateDir, async (dir) => {
    const ledger = await Ledger.open(dir);
    ledger.setCursors([], new Set(ledger.data.cursors.map(({ folder }) => folder)));
    ledger.data.mailbox = undefined;
    await ledger.save();
  });
}

/** In this order, whatever a kill leaves behind still opens. */
export function forgetAll(account: Account): Promise<void> {
  return withLock(account.stateDir, async (dir) => {
    for (const { name } of [CURSORS, LEDGER, MODEL, LESSONS, HISTORY]) await dir.remove(name);
  });
}
