// Tells a rescue from a copy, and from housekeeping: Junk emptied into a folder, or mail put back by a restore.
import { hash } from 'node:crypto';
import { groupBy } from '../../base/group.ts';
import { DAY } from '../../base/time.ts';
import type { Entry } from '../../ledger/format.ts';
import * as transitions from '../../ledger/transitions.ts';
import type { Context } from '../context.ts';
import type { Sighting } from '../observe/arrivals.ts';
import { INBOX } from '../observe/folders.ts';
import { stillThere } from '../observe/presence.ts';
import type { Snapshot } from '../observe/snapshot.ts';
import type { Newcomer } from './apply-rules.ts';
import { noteSpam } from './brake.ts';

/** Fewer messages than this were picked out by hand. */
const MIN_HOUSEKEEPING = 10;
const NEARLY_ALL = 0.8;
/** A running service sees a restore a few messages at a time, so returns are added up over this long. */
const RESTORE_MS = DAY;
/** People go on filing good mail there, whatever else they once put in it. */
const ARCHIVE = /ar[ck]h?iv|архив/i;

function report({ journal }: Context, landed: { id: string; folder: string }[]): void {
  for (const [folder, group] of groupBy(landed, (it) => it.folder)) {
    const id = hash('sha256', group.map((it) => it.id).join()).slice(0, 24);
    journal.record({ id, action: 'housekeeping', sender: '', subject: '', folder, count: group.length });
  }
}

/** Leaves out a heap of rescued mail that turns up in Junk again while it is also where the owner put it. */
export async function withoutRestored(context: Context, sightings: Sighting[]): Promise<Sighting[]> {
  const { entries } = context.ledger;
  const isBack = ({ id, role, finding }: Sighting): boolean => {
    const entry = entries.get(id);
    return (
      role === 'junk' && finding === 'arrival' && entry?.side === 'kept' && entry.rescued === true && !entry.errand
    );
  };
  const back = sightings.filter(isBack);
  if (back.length < MIN_HOUSEKEEPING) return sightings;
  const kept = await stillThere(
    context,
    back.flatMap(({ id }) => entries.get(id) ?? []),
  );
  const keptIds = new Set([...kept].map(({ id }) => id));
  const restored = new Set(back.filter(({ id }) => keptIds.has(id)));
  if (restored.size < MIN_HOUSEKEEPING) return sightings;
  report(context, [...restored]);
  return sightings.filter((sighting) => !restored.has(sighting));
}

/** Mail that comes back after it was deleted from Junk is rescued, unless much of it does. */
async function dismissReturns(context: Context, snapshot: Snapshot): Promise<void> {
  const { ledger, senders, training, now } = context;
  // Junk may have been emptied and restored between two sweeps. A drag would have kept each date and keyword.
  const altered = ledger.where(({ rescue }) => rescue?.altered && !rescue.waited);
  const isRestore = altered.length >= MIN_HOUSEKEEPING && (await wereNearlyAll(context, snapshot, altered));
  const fresh = ledger.where(({ rescue }) => rescue?.late || (isRestore && rescue?.altered));
  if (fresh.length === 0) return;
  for (const entry of fresh) transitions.noteReturn(entry, now);
  const recent = ledger.where(
    ({ returned, side }) => side === 'kept' && returned && Math.abs(now - returned) < RESTORE_MS,
  );
  if (recent.length < MIN_HOUSEKEEPING) return;

  // The first few passed for rescues, and what they taught is taken back.
  const mistaken = recent.filter(({ id, rescue }) => !rescue && training.lessons.get(id)?.label === 'ham');
  for (const { excerpt } of training.lessons.unpackEach(mistaken.flatMap(({ id }) => training.lessons.get(id) ?? []))) {
    senders.distrust(excerpt.sender);
  }
  for (const entry of mistaken) {
    transitions.oweLesson(entry, 'drop');
    noteSpam(context, entry.id);
  }
  fresh.forEach(transitions.dismissRescue);
  report(context, [...mistaken, ...fresh]);
}

/** Whether these were nearly all that their Junk held before this sweep. */
async function wereNearlyAll({ reader }: Context, { ranges }: Snapshot, entries: Entry[]): Promise<boolean> {
  const sources = new Set(entries.map(({ rescue }) => rescue?.folder));
  let remaining = 0;
  for (const { at, from = at.next } of ranges.filter(({ at }) => at.role === 'junk' && sources.has(at.folder))) {
    remaining += (await reader.search(at, {})).filter((uid) => uid < from).length;
  }
  return entries.length >= NEARLY_ALL * (entries.length + remaining);
}

/** Junk was emptied into `folder`. More will follow, so it is Trash from now on. */
function noteEmptying(
  context: Context,
  snapshot: Snapshot,
  folder: string,
  entries: Entry[],
  newcomers: Newcomer[],
): void {
  // What lay too deep in Junk to be known came along.
  const unknown = newcomers.map(({ entry }) => entry).filter((entry) => entry.folder === folder && folder !== INBOX);
  const { role, use } = snapshot.folders.watched.find(({ path }) => path === folder) ?? {};
  const at = context.ledger.cursorOf(folder);
  if (at && role === 'ordinary' && !use && !ARCHIVE.test(folder)) {
    at.role = 'trash';
    at.bin = true;
  }
  for (const entry of entries) transitions.keepAsJunk(entry, context.now);
  if (role === 'ordinary') unknown.forEach(transitions.dismissRescue);
  report(context, entries);
}

/**
 * A rescue teaches once the copy in Junk is gone. Clients that drag by copying delete the original a moment later, so
 * one that is still there is looked at again by the following sweep. `trashed` has just gone into Trash.
 */
export async function settleRescues(
  context: Context,
  snapshot: Snapshot,
  newcomers: Newcomer[],
  trashed: Entry[],
): Promise<void> {
  const emptied = snapshot.first ? [] : trashed.filter(({ side }) => side === 'junk');
  if (emptied.length >= MIN_HOUSEKEEPING) report(context, emptied);
  await dismissReturns(context, snapshot);

  const suspected = context.ledger.where((entry) => entry.rescue);
  const copied = await stillThere(context, suspected, (entry) => entry.rescue);
  const filed = suspected.filter((entry) => !copied.has(entry) && entry.folder !== INBOX);
  for (const [folder, entries] of groupBy(filed, (entry) => entry.folder)) {
    if (entries.length < MIN_HOUSEKEEPING || !(await wereNearlyAll(context, snapshot, entries))) continue;
    noteEmptying(context, snapshot, folder, entries, newcomers);
  }

  for (const entry of suspected) {
    const { rescue } = entry;
    if (!rescue) continue;
    if (!copied.has(entry)) transitions.oweLesson(entry, rescue.cause);
    else if (rescue.waited) transitions.dismissRescue(entry);
    else transitions.suspectRescue(entry, { ...rescue, waited: true });
  }
}
