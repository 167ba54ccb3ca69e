import type { Entry } from '../ledger/format.ts';
import { attentionOf } from './flags.ts';
import { type Pass, record } from './pass.ts';
import { stillThere } from './presence.ts';

/** Keeps a message that we had begun to move. A copy of ours may yet turn up in Junk, and must not pass for a drag. */
export function abandonMove({ ledger, folders }: Pass, entry: Entry): void {
  Object.assign(entry, { side: 'kept', pinned: true, judgement: undefined });
  for (const unread of ledger.cursorOf(folders.junk)?.retry ?? []) unread.finding = 'rescan';
}

/**
 * Marks new spam as `moving`, and settles moves that an earlier sweep left unfinished. Judging takes time, so this looks
 * once more at whether the owner has touched each message meanwhile.
 */
export async function formIntents(pass: Pass, spam: Entry[]): Promise<void> {
  const candidates = [...pass.ledger.where((entry) => entry.side === 'moving'), ...spam];
  const present = await stillThere(pass, candidates);
  for (const entry of candidates) {
    const { id, judgement } = entry;
    const flags = present.get(entry);
    const attention = flags && attentionOf(flags);
    const begun = entry.side === 'moving';
    if (flags && !attention && pass.ledger.cursorOf(entry.folder)?.role === 'swept') {
      entry.side = 'moving';
      continue;
    }
    entry.judgement = undefined;
    if (attention && judgement) record(pass, { id, action: 'kept', ...judgement, rule: attention });
    // If it has gone, our move may have taken it, and so its return would be a rescue.
    if (begun && !flags) Object.assign(entry, { side: 'junk', uid: 0, seen: pass.now });
    else if (begun) abandonMove(pass, entry);
  }
}
