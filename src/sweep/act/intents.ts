// Moves are noted in the ledger, and saved, before they are made.
import type { Entry } from '../../ledger/format.ts';
import * as transitions from '../../ledger/transitions.ts';
import { type Event, readHistory } from '../../store/history.ts';
import type { Context } from '../context.ts';
import type { Judged } from '../decide/judge.ts';
import { attentionOf } from '../observe/flags.ts';
import { INBOX } from '../observe/folders.ts';
import { stillThere } from '../observe/presence.ts';

/** `not-spam` and `spam` move and teach exactly as a drag does. `return` puts mail back for good without teaching. */
export type Correction = 'not-spam' | 'spam' | 'return';

/** Keeps a message that we had begun to move. A copy of ours may yet turn up in Junk, and must not pass for a drag. */
export function abandonMove({ ledger }: Context, entry: Entry): void {
  transitions.abandonMove(entry);
  for (const unread of ledger.junk?.retry ?? []) unread.finding = 'rescan';
}

/**
 * Begins to move new spam, and settles moves that an earlier sweep left unfinished. Judging takes time, so this looks
 * once more at whether the owner has touched each message meanwhile. Gives the moves that may be made now.
 */
export async function intendMoves(context: Context, { spam, braked }: Judged): Promise<Entry[]> {
  const { account, ledger, journal, now } = context;
  const isMoving = (entry: Entry): boolean => entry.side === 'moving';
  const candidates = [...ledger.where(isMoving), ...spam.keys()];
  const present = await stillThere(context, candidates);
  for (const entry of candidates) {
    const judgement = spam.get(entry) ?? entry.judgement;
    const flags = present.get(entry);
    const attention = flags && attentionOf(flags);
    if (attention && judgement) journal.record({ id: entry.id, action: 'kept', ...judgement, rule: attention });
    if (flags && !attention && ledger.cursorOf(entry.folder)?.role === 'swept') {
      if (judgement) transitions.beginMove(entry, judgement);
    } else if (isMoving(entry)) {
      if (flags) abandonMove(context, entry);
      else transitions.loseMove(entry, now);
    }
  }
  return !braked && account.mode === 'move' ? ledger.where(isMoving) : [];
}

/** Says whether there was anything to do. */
function grant(context: Context, entry: Entry, correction: Correction, junk: string, verdict?: Event): boolean {
  if (correction === 'spam') {
    if (entry.side !== 'junk') transitions.beginErrand(entry, { to: junk, cause: 'dragged' });
    return entry.side !== 'junk';
  }
  if (entry.side === 'junk') {
    const { sender = '', subject = '', folder = INBOX } = verdict ?? {};
    const to = context.ledger.cursorOf(folder)?.role === 'swept' ? folder : INBOX;
    if (correction === 'not-spam') transitions.beginErrand(entry, { to, cause: 'rescued' });
    else transitions.beginErrand(entry, { to }, { sender, subject, folder: to, rule: 'pinned' });
    return true;
  }
  // Mail that was only about to be moved, or would have been, is rescued where it lies.
  if (entry.pinned || (entry.side === 'kept' && verdict?.action !== 'observed')) return false;
  abandonMove(context, entry);
  if (correction === 'not-spam') transitions.oweLesson(entry, 'rescued');
  else transitions.waiveLesson(entry);
  return true;
}

/** Notes the owner's corrections in the ledger. Gives the ids of those that left something to do. */
export async function grantWishes(context: Context, wishes: Map<string, Correction>, junk: string): Promise<string[]> {
  if (wishes.size === 0) return [];
  const verdicts = (await readHistory(context.dir)).filter(({ action }) => /moved|kept|observed/.test(action));
  const latest = new Map(verdicts.map((event) => [event.id, event]));
  return [...wishes].flatMap(([id, correction]) => {
    const entry = context.ledger.entries.get(id);
    return entry && grant(context, entry, correction, junk, latest.get(id)) ? [id] : [];
  });
}

/** The moves that the owner asked for and that can still be made. The others are given up. */
export async function openErrands(context: Context): Promise<Entry[]> {
  const { ledger } = context;
  const asked = ledger.where((entry) => entry.errand);
  const present = await stillThere(context, asked);
  for (const entry of asked) {
    if (!present.has(entry) || !ledger.cursorOf(entry.errand?.to ?? '')) transitions.abandonErrand(entry);
  }
  return asked.filter((entry) => entry.errand);
}
