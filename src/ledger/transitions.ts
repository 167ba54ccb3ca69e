// The only ways in which an entry changes.
import type { Cause } from '../store/lessons.ts';
import type { Judgement } from '../store/vocabulary.ts';
import { type Chore, type Entry, type Errand, type Place, type Rescue, uidsAt } from './format.ts';

/** After this many tries, a message that the server cannot deliver is left alone. */
export const MAX_FAILURES = 5;
/** Each move that is accepted but never seen to arrive may have made a copy. */
const MAX_UNCONFIRMED = 3;

function change(entry: Entry, changes: Partial<Entry>): void {
  Object.assign(entry, changes);
}

const placeOf = ({ folder, uid, copies }: Place): Place => ({
  folder,
  uid,
  copies: copies?.length ? copies : undefined,
});

// Where it is

/** `marked` says whether it has our keyword there. Any move that was under way is over. */
export function arrive(entry: Entry, side: 'kept' | 'junk', place: Place, now: number, marked: boolean): void {
  if (side !== entry.side) {
    // What was owed to it on the other side no longer is.
    change(entry, { verdict: undefined, lesson: undefined, rescue: undefined, twin: undefined, failures: undefined });
    change(entry, { weighed: undefined, looksGood: undefined, movedByUs: undefined, spared: undefined });
    if (side === 'kept') change(entry, { rescued: true });
  }
  const unmarked = (entry.rescued && side === 'kept' && !marked) || undefined;
  change(entry, {
    side,
    ...placeOf(place),
    seen: now,
    left: undefined,
    chore: undefined,
    marked: (side === 'junk' && marked) || undefined,
    unmarked,
    judgement: undefined,
    errand: undefined,
  });
}

/** An identical copy of what we moved lies at `place`. It never was in Junk, so it is a message to judge. */
export function reopen(entry: Entry, place: Place): void {
  change(entry, { side: 'kept', ...placeOf(place), pinned: undefined, verdict: 'due' });
}

export const noteTwin = (entry: Entry, place: Place): void => change(entry, { twin: placeOf(place) });
export const follow = (entry: Entry, place: Place): void => change(entry, { ...placeOf(place), twin: undefined });
export const markGone = (entry: Entry): void => change(entry, { uid: 0, copies: undefined });
/** It is now in the Trash at `place`, or without one nowhere. Its side stays, so its return is ruled by that. */
export function leave(entry: Entry, now: number, place: Place = { folder: entry.folder, uid: 0 }): void {
  change(entry, { ...placeOf(place), left: now, twin: undefined, verdict: undefined, unmarked: undefined });
}

/** Of its identical copies, only these are still there. */
export function keepCopies(entry: Entry, [uid = 0, ...copies]: number[]): void {
  change(entry, placeOf({ folder: entry.folder, uid, copies }));
}

export const noteMovedByUs = (entry: Entry): void => change(entry, { movedByUs: true });
export const renew = (entry: Entry, now: number): void => change(entry, { seen: now });
export const pin = (entry: Entry): void => change(entry, { pinned: true });
export const noteKeywordSet = (entry: Entry): void => change(entry, { unmarked: undefined });

/** For folders that are gone or renumbered, where the UIDs may now name other mail. */
export function loseUids(entry: Entry, folders: Set<string>): void {
  const { twin, rescue, leftover } = entry;
  if (folders.has(entry.folder)) markGone(entry);
  if (twin && folders.has(twin.folder)) change(entry, { twin: { folder: twin.folder, uid: 0 } });
  if (rescue && folders.has(rescue.folder)) change(entry, { rescue: { ...rescue, uid: 0, copies: undefined } });
  if (leftover && folders.has(leftover.folder)) dropLeftover(entry);
}

/** The server could not deliver it. Says whether it will be tried again. */
export function failToRead(entry: Entry): boolean {
  const failures = (entry.failures ?? 0) + 1;
  const again = failures < MAX_FAILURES;
  change(entry, again ? { failures } : { failures: undefined, verdict: undefined, lesson: undefined });
  return again;
}

// Verdicts and lessons

export const oweVerdict = (entry: Entry, verdict: 'due' | 'held'): void =>
  change(entry, { verdict, failures: undefined });
export const settleVerdict = (entry: Entry): void => change(entry, { verdict: undefined, failures: undefined });

export const oweLesson = (entry: Entry, lesson: Cause | 'drop'): void => change(entry, { lesson, rescue: undefined });
export const waiveLesson = (entry: Entry): void => change(entry, { lesson: undefined });

/** What came of an owed lesson. Without a `cause`, being kept teaches nothing from now on. */
export interface Settlement {
  entry: Entry;
  cause?: Cause;
  looksGood?: boolean;
}

export function settleLesson({ entry, cause, looksGood }: Settlement): void {
  const outcome = cause ? { weighed: cause, looksGood: looksGood || undefined } : { taught: true };
  change(entry, { lesson: undefined, failures: undefined, ...outcome });
}

export const suspectRescue = (entry: Entry, rescue: Rescue): void => change(entry, { rescue });
/** A copy of what stays in Junk is not good mail for being kept, either. */
export const dismissRescue = (entry: Entry): void => change(entry, { rescue: undefined, taught: true });
export const noteReturn = (entry: Entry, now: number): void => change(entry, { returned: now });

/** Housekeeping took it out of Junk. It counts as being there still, so that a drag to the inbox is a rescue. */
export function keepAsJunk(entry: Entry, now: number): void {
  change(entry, { side: 'junk', left: now, rescue: undefined, rescued: undefined, unmarked: undefined });
}

// Moves

export const beginMove = (entry: Entry, judgement: Judgement): void => change(entry, { side: 'moving', judgement });
export const abandonMove = (entry: Entry): void => change(entry, { side: 'kept', pinned: true, judgement: undefined });

/** It has gone, and our move may have taken it, so its return would be a rescue. */
export const loseMove = (entry: Entry, now: number): void =>
  change(entry, { side: 'junk', uid: 0, copies: undefined, seen: now, judgement: undefined });

/** Call it before `arrive`: what may be left at the old place is now an original to remove, if all of it arrived. */
export function confirmMove(entry: Entry, arrived: Place): void {
  if (entry.uid && uidsAt(arrived).length >= uidsAt(entry).length)
    change(entry, { leftover: { ...placeOf(entry), asked: entry.errand && true } });
}

/** The server agreed to a move and did not make it. Says whether it will be tried again. */
export function failToMove(entry: Entry): boolean {
  const failures = (entry.failures ?? 0) + 1;
  change(entry, { failures: failures < MAX_UNCONFIRMED ? failures : undefined });
  return failures < MAX_UNCONFIRMED;
}

/** The owner's wish takes the place of any move of ours. A `judgement` is for the history. */
export function beginErrand(entry: Entry, errand: Errand, judgement?: Judgement): void {
  if (entry.side === 'moving') change(entry, { side: 'kept' });
  if (entry.side === 'junk' && errand.chore !== 'expiry') pin(entry);
  change(entry, { errand, judgement });
}

/** Call it after `arrive`. What we have brought back teaches nothing by being kept. */
export function finishChore(entry: Entry, chore: Chore, now: number): void {
  change(entry, chore === 'expiry' ? { chore, left: now } : { chore, taught: true });
}

export const spare = (entry: Entry, chore: Chore): void => change(entry, { spared: chore });
export const abandonErrand = (entry: Entry): void => change(entry, { errand: undefined, judgement: undefined });
export const dropLeftover = (entry: Entry): void => change(entry, { leftover: undefined });

/** The owner has touched the original of our copy, and so means to keep it. */
export function keepLeftover(entry: Entry): void {
  if (!entry.leftover) return;
  if (entry.errand?.cause === 'rescued') change(entry, { lesson: 'rescued' });
  change(entry, { ...placeOf(entry.leftover), leftover: undefined, errand: undefined });
  abandonMove(entry);
}
