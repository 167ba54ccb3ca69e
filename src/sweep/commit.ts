import type { Writer } from '../imap/mailbox.ts';
import type { Entry } from '../ledger/format.ts';
import { appendHistory } from '../store/history.ts';
import { learn } from './learn.ts';
import { makeMoves } from './moves.ts';
import type { Pass } from './pass.ts';
import { prune } from './prune.ts';
import { markRescues, removeLeftovers } from './tidy.ts';

async function ensureJunk({ folders, ledger, report }: Pass, writer: Writer): Promise<void> {
  if (ledger.cursorOf(folders.junk)) return;
  const created = await writer.create(folders.junk);
  folders.junk = created.folder;
  report.junkFolder = created.folder;
  ledger.data.cursors.push({ ...created, role: 'junk', next: 1 });
}

async function saveLedger(pass: Pass): Promise<void> {
  const { events } = pass.report;
  await appendHistory(pass.dir, events.slice(pass.recorded));
  pass.recorded = events.length;
  await pass.ledger.save();
}

/** Call it after saving the ledger that owes the lessons, so that a kill between the two loses neither. */
async function saveLessons(pass: Pass, taught: Entry[]): Promise<void> {
  await pass.training.save();
  for (const entry of taught) Object.assign(entry, { lesson: undefined, taught: true });
}

/** Saves what a pass has worked out and makes its changes on the server, in an order that can be cut anywhere. */
export async function commit(pass: Pass, writer: Writer, taught: Entry[], toMove: Entry[]): Promise<void> {
  await ensureJunk(pass, writer);
  if (taught.length > 0 || toMove.length > 0) await saveLedger(pass);
  await saveLessons(pass, taught);

  // An entry remembers one leftover, so an old one must go before a move can make another.
  if (toMove.some((entry) => entry.leftover)) await removeLeftovers(pass, writer);
  await makeMoves(pass, writer, toMove);
  await removeLeftovers(pass, writer);
  await markRescues(pass, writer);
  if (pass.ledger.where((entry) => entry.lesson && entry.uid && !entry.failures).length > 0) {
    // What the owner asked us to correct teaches now that it is done.
    const errands = await learn(pass);
    await saveLedger(pass);
    await saveLessons(pass, errands);
  }
  await prune(pass);
  await saveLedger(pass);
}
