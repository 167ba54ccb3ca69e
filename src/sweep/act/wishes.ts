import { type Entry, isUnderWay } from '../../ledger/format.ts';
import { abandonErrand, beginErrand, leave, oweLesson, waiveLesson } from '../../ledger/transitions.ts';
import { type Correction, newWishes, wishesById } from '../../ledger/wishes.ts';
import { type Event, readHistory } from '../../store/history.ts';
import type { Context } from '../context.ts';
import { INBOX } from '../observe/folders.ts';
import { copiesLeft } from '../observe/presence.ts';
import type { Snapshot } from '../observe/snapshot.ts';
import { abandonMove } from './intents.ts';

/** Says whether there was anything to do. `verdict` is the message's latest. */
function grant(context: Context, entry: Entry, correction: Correction, junk: string, verdict?: Event): boolean {
  const { ledger } = context;
  const role = ledger.roleOf(entry);
  if (role === 'trash' || role === 'spam') return false;
  if (correction === 'spam') {
    if (entry.side !== 'junk') beginErrand(entry, { to: junk, cause: 'dragged' });
    return entry.side !== 'junk';
  }
  if (entry.side === 'junk') {
    const { sender = '', name, subject = '', folder = INBOX } = verdict ?? {};
    const to = ledger.cursorOf(folder)?.role === 'swept' ? folder : INBOX;
    if (correction === 'not-spam') beginErrand(entry, { to, cause: 'rescued' });
    else beginErrand(entry, { to }, { sender, name, subject, folder: to, rule: 'pinned' });
    return true;
  }
  // Mail that was only about to be moved, or would have been, is rescued where it lies.
  if (!isUnderWay(entry) && (entry.pinned || verdict?.action !== 'observed')) return false;
  abandonErrand(entry);
  abandonMove(context, entry);
  if (correction === 'not-spam') oweLesson(entry, 'rescued');
  else waiveLesson(entry);
  return true;
}

/** Takes the owner's new wishes into the ledger. Says of each whether it left something to do. */
export async function grantWishes(context: Context, { folders, first }: Snapshot): Promise<Map<string, boolean>> {
  const { dir, ledger, reader, now } = context;
  const fresh = await newWishes(dir, ledger.data);
  ledger.data.lastWish = fresh.at(-1)?.key ?? ledger.data.lastWish;
  // Wishes that outlived their ledger were most likely granted long ago.
  const wishes = wishesById(first ? fresh.slice(-1) : fresh);
  if (wishes.size === 0) return new Map();

  const entries = [...wishes.keys()].flatMap((id) => ledger.entries.get(id) ?? []);
  const present = await copiesLeft(context, entries);
  for (const entry of entries) {
    if (entry.uid && !present.has(entry) && !isUnderWay(entry) && !reader.isRefused(entry.folder)) leave(entry, now);
  }
  const verdicts = (await readHistory(dir)).filter(({ action }) => ['moved', 'kept', 'observed'].includes(action));
  const latest = new Map(verdicts.map((event) => [event.id, event]));
  const granted = new Map<string, boolean>();
  for (const [id, correction] of wishes) {
    const entry = ledger.entries.get(id);
    granted.set(id, entry !== undefined && grant(context, entry, correction, folders.junk, latest.get(id)));
  }
  return granted;
}
