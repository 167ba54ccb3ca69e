// Moves are noted in the ledger, and saved, before they are made.
import type { Entry } from '../../ledger/format.ts';
import * as transitions from '../../ledger/transitions.ts';
import type { Context } from '../context.ts';
import type { Judged } from '../decide/judge.ts';
import { attentionOf } from '../observe/flags.ts';
import { copiesLeft } from '../observe/presence.ts';
import { isChoreWanted } from './chores.ts';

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
  const { account, ledger, reader, journal, now } = context;
  const isMoving = (entry: Entry): boolean => entry.side === 'moving';
  const candidates = [...new Set([...ledger.where(isMoving), ...spam.keys()])];
  const present = await copiesLeft(context, candidates);
  for (const entry of candidates) {
    const judgement = spam.get(entry) ?? entry.judgement;
    const { flags, uids = [] } = present.get(entry) ?? {};
    const attention = flags && attentionOf(flags);
    if (attention && judgement) journal.record({ id: entry.id, action: 'kept', ...judgement, rule: attention });
    if (flags && !attention && ledger.roleOf(entry) === 'swept') {
      transitions.keepCopies(entry, uids);
      if (judgement) transitions.beginMove(entry, judgement);
    } else if (isMoving(entry) && !reader.isRefused(entry.folder)) {
      if (flags) abandonMove(context, entry);
      else transitions.loseMove(entry, now);
    }
  }
  return !braked && account.mode === 'move' ? candidates.filter((entry) => isMoving(entry) && present.has(entry)) : [];
}

/** The errands that can still be made. The others are given up. */
export async function openErrands(context: Context): Promise<Entry[]> {
  const { ledger, reader } = context;
  const asked = ledger.where((entry) => entry.errand);
  const present = await copiesLeft(context, asked);
  for (const entry of asked) {
    const { to = '', chore } = entry.errand ?? {};
    const { flags, uids = [] } = present.get(entry) ?? {};
    const isOpen = flags && ledger.cursorOf(to) && (!chore || isChoreWanted(context, chore, flags));
    if (isOpen) transitions.keepCopies(entry, uids);
    else if (!reader.isRefused(entry.folder)) transitions.abandonErrand(entry);
  }
  return asked.filter((entry) => entry.errand && present.has(entry));
}
