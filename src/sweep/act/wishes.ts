import { type Entry, type Errand, isUnderWay } from '../../ledger/format.ts';
import { abandonErrand, beginErrand, leave, oweLesson, waiveLesson } from '../../ledger/transitions.ts';
import { type Correction, newWishes, wishesById } from '../../ledger/wishes.ts';
import { type Event, readHistory } from '../../store/history.ts';
import type { Context } from '../context.ts';
import { INBOX } from '../observe/folders.ts';
import { copiesLeft } from '../observe/presence.ts';
import type { Snapshot } from '../observe/snapshot.ts';
import { abandonMove } from './intents.ts';

/** For each wish, the side that it sends its message to, or nothing if it left nothing to do. */
export type Granted = Map<string, 'kept' | 'junk' | undefined>;

/** `last` is the latest event that judged or moved the message. */
function grant(
  context: Context,
  entry: Entry,
  correction: Correction,
  junk: string,
  last?: Event,
): 'kept' | 'junk' | undefined {
  const { ledger } = context;
  const role = ledger.roleOf(entry);
  const { sender = '', name, subject = '', folder = INBOX } = last ?? {};
  const send = (to: string, cause?: Errand['cause']): void =>
    beginErrand(entry, { to, cause }, cause ? undefined : { sender, name, subject, folder: to, rule: 'pinned' });
  // What the owner has deleted stays deleted.
  if (role === 'spam' || (role === 'trash' && entry.chore !== 'expiry')) return undefined;
  if (correction === 'return' && entry.chore) {
    send(junk);
    return 'junk';
  }
  if (correction === 'spam') {
    if (entry.side === 'junk') abandonErrand(entry);
    else send(junk, 'dragged');
    return entry.errand && 'junk';
  }
  const cause = correction === 'not-spam' ? 'rescued' : undefined;
  if (entry.side === 'junk') {
    send(ledger.cursorOf(folder)?.role === 'swept' ? folder : INBOX, cause);
    return 'kept';
  }
  // Mail that was only about to be moved, or would have been, is rescued where it lies.
  if (!isUnderWay(entry) && (entry.pinned || last?.action !== 'observed')) return undefined;
  abandonErrand(entry);
  abandonMove(context, entry);
  if (cause) oweLesson(entry, cause);
  else waiveLesson(entry);
  return 'kept';
}

/** Takes the owner's new wishes into the ledger. */
export async function grantWishes(context: Context, { folders, first }: Snapshot, awaited = false): Promise<Granted> {
  const { dir, ledger, reader, now } = context;
  const fresh = await newWishes(dir, ledger.data);
  ledger.data.lastWish = fresh.at(-1)?.key ?? ledger.data.lastWish;
  // Wishes that outlived their ledger were most likely granted long ago, unless someone is waiting for the last.
  const wishes = wishesById(first ? fresh.slice(awaited ? -1 : fresh.length) : fresh);
  if (wishes.size === 0) return new Map();

  const entries = [...wishes.keys()].flatMap((id) => ledger.entries.get(id) ?? []);
  const present = await copiesLeft(context, entries);
  for (const entry of entries) {
    if (entry.uid && !present.has(entry) && !isUnderWay(entry) && !reader.isRefused(entry.folder)) leave(entry, now);
  }
  const events = (await readHistory(dir)).filter(({ action }) => action !== 'learnt' && action !== 'doubted');
  const latest = new Map(events.map((event) => [event.id, event]));
  const granted: Granted = new Map();
  for (const [id, correction] of wishes) {
    const entry = ledger.entries.get(id);
    granted.set(id, entry && grant(context, entry, correction, folders.junk, latest.get(id)));
  }
  return granted;
}
