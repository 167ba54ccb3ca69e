import type { Account } from '../config/account.ts';
import { Training } from '../learning/training.ts';
import { LEDGER } from '../ledger/format.ts';
import { Ledger } from '../ledger/ledger.ts';
import { settleLesson } from '../ledger/transitions.ts';
import { WISHES } from '../ledger/wishes.ts';
import { Senders } from '../senders/senders.ts';
import { CURSORS } from '../store/cursors.ts';
import { HISTORY } from '../store/history.ts';
import { LESSONS } from '../store/lessons.ts';
import { withLock } from '../store/lock.ts';
import { MODEL, PRETRAINED } from '../store/model.ts';
import { SENDERS } from '../store/senders.ts';
import type { StateDir } from '../store/state-dir.ts';

/** Saves a change to the ledger. The senders go first, as a ledger of format 1 held some of them. */
async function changeLedger(
  account: Account,
  dir: StateDir,
  change: (ledger: Ledger, senders: Senders) => void,
): Promise<void> {
  const [ledger, senders] = await Promise.all([Ledger.open(dir), Senders.open(dir, account)]);
  change(ledger, senders);
  await senders.save();
  await ledger.save();
}

/** Says whether there was such a lesson. */
export function forgetLesson(account: Account, id: string): Promise<boolean> {
  return withLock(account.stateDir, async (dir) => {
    const training = await Training.open(account, dir);
    if (!training.drop(id)) return false;
    await changeLedger(account, dir, (ledger, senders) => {
      const entry = ledger.entries.get(id);
      // Otherwise keeping the message would teach it again.
      if (entry) settleLesson({ entry });
      senders.withdraw(id);
    });
    await training.publish();
    return true;
  });
}

/** Says what was known of the address. */
export function forgetSender(account: Account, address: string): Promise<ReturnType<Senders['forget']>> {
  return withLock(account.stateDir, async (dir) => {
    const senders = await Senders.open(dir, account);
    const known = senders.forget(address);
    if (known.trusted || known.own || known.junked) await senders.save();
    return known;
  });
}

/** For an account that now points at another server or user. Lessons, trust and rescues stay. */
export function forgetMailbox(account: Account): Promise<void> {
  return withLock(account.stateDir, (dir) =>
    changeLedger(account, dir, (ledger) => {
      ledger.setCursors([], new Set(ledger.data.cursors.map(({ folder }) => folder)));
      ledger.data.mailbox = undefined;
    }),
  );
}

/** In this order, whatever a kill leaves behind still opens. */
export function forgetAll(account: Account): Promise<void> {
  return withLock(account.stateDir, async (dir) => {
    for (const { name } of [CURSORS, WISHES, LEDGER, SENDERS, MODEL, PRETRAINED, LESSONS, HISTORY])
      await dir.remove(name);
  });
}
