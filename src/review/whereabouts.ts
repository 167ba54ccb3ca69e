import type { Story } from '../learning/stories.ts';
import { Ledger } from '../ledger/ledger.ts';
import { pendingWishes } from '../ledger/wishes.ts';
import type { StateDir } from '../store/state-dir.ts';

/** What is known of a message's place, and what the owner can do about it. */
export interface Whereabouts {
  /** `waiting`: a move that the owner asked for is still to be made. */
  state?: 'waiting' | 'trashed' | 'gone';
  correction?: 'not-spam' | 'spam';
}

/** Gives a function that finds a message. The ledger has no word of a lesson from `train`, or of old mail. */
export async function openWhereabouts(dir: StateDir): Promise<(story: Story) => Whereabouts> {
  const ledger = await Ledger.open(dir);
  const wishes = await pendingWishes(dir, ledger.data);
  return ({ latest, end }) => {
    const entry = ledger.entries.get(latest.id);
    if (!entry) return {};
    const wish = wishes.get(entry.id);
    if (wish) return { state: 'waiting', correction: wish === 'spam' ? 'spam' : 'not-spam' };
    const takenForSpam = entry.side !== 'kept' || (end?.ending === 'wouldMove' && !entry.pinned);
    const correction = takenForSpam ? 'not-spam' : 'spam';
    if (entry.errand && !entry.errand.chore) return { state: 'waiting', correction };
    if (!entry.uid) return { state: 'gone' };
    const role = ledger.roleOf(entry);
    if (role === 'trash') return { state: 'trashed', correction: entry.chore === 'expiry' ? 'not-spam' : undefined };
    return role === 'spam' ? {} : { correction };
  };
}

/** Whether a message is still worth the owner's look. */
export const isOpen = ({ state, correction }: Whereabouts): boolean => correction !== undefined && state !== 'trashed';
