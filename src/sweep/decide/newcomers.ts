// What the rules table cannot know about a message that the ledger has never seen.
import { SECOND } from '../../base/time.ts';
import { PAST_MAIL } from '../../learning/past-mail.ts';
import type { Entry } from '../../ledger/format.ts';
import { oweLesson, pin, settleVerdict, spare, waiveLesson } from '../../ledger/transitions.ts';
import { fieldOf, splitHeader } from '../../mail/header.ts';
import type { Role } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';
import type { Changes } from '../observe/departures.ts';
import { attentionOf, hasKeyword, saysNotJunk } from '../observe/flags.ts';
import type { Snapshot } from '../observe/snapshot.ts';
import type { Newcomer } from './apply-rules.ts';

/** A wider gap in a folder's UIDs is more likely the server's way of numbering than the owner's work. */
const MAX_PASSED = 3;

/** How many unknown messages left the other folders: `older` than the previous sweep, or `passed` through since. */
function countUnknownDepartures(
  context: Context,
  snapshot: Snapshot,
  changes: Changes,
): { older: number; passed: number } {
  const all = new Set(snapshot.folders.watched.filter(({ use }) => use === 'all').map(({ path }) => path));
  let older = snapshot.lostElsewhere;
  let passed = 0;
  for (const { at, lost } of snapshot.ranges) {
    if (lost === 0 || at.role === 'swept' || at.role === 'sent' || all.has(at.folder)) continue;
    const known = [...changes.departures].filter(([, { folder }]) => folder === at.folder);
    // Where known mail was deleted, so was the rest.
    if (known.some(([entry]) => entry.left === context.now)) continue;
    const gap = Math.max(0, changes.passed.get(at.folder) ?? 0);
    older += Math.max(0, lost - gap - known.length);
    if (at.role !== 'trash') passed += gap;
  }
  return { older, passed };
}

/** A client that drags by uploading may give mail a new date, but the topmost `Received` keeps the true one. */
async function deliveredBefore({ ledger, messages }: Context, entries: Entry[], time: number): Promise<Entry[]> {
  const early: Entry[] = [];
  for (const { at, byUid } of ledger.byFolder(entries)) {
    for await (const { uid, raw, received } of messages.identify(at, [...byUid.keys()])) {
      const stamp = raw && fieldOf(splitHeader(raw).header, 'Received')?.split(';').slice(1).at(-1);
      const entry = byUid.get(uid);
      if (entry && (received < time || Date.parse(stamp ?? '') < time)) early.push(entry);
    }
  }
  return early;
}

/** The `arrivals` in swept folders that the owner seems to have dragged there: unknown mail has left another folder. */
async function findDraggedIn(
  context: Context,
  snapshot: Snapshot,
  changes: Changes,
  arrivals: Entry[],
): Promise<Entry[]> {
  if (arrivals.length === 0) return [];
  const { older, passed } = countUnknownDepartures(context, snapshot, changes);
  const fitting = (room: number, ...choices: Entry[][]): Entry[] => choices.find(({ length }) => length <= room) ?? [];
  const { previous } = snapshot;
  const old = older > 0 ? await deliveredBefore(context, arrivals, previous) : [];
  const dragged = fitting(
    older,
    old,
    old.filter(({ received }) => received < previous),
  );

  const isNumberedInTurn = arrivals.every(({ folder }) => changes.passed.get(folder) === 0);
  if (passed === 0 || passed > MAX_PASSED || !isNumberedInTurn) return dragged;
  // Whatever else has turned up outside Junk may be what passed through.
  const others =
    new Set(changes.sightings.filter(({ role }) => role !== 'junk').map(({ id }) => id)).size - arrivals.length;
  let latest = 0;
  const overtaken = arrivals.filter(({ received }) => {
    latest = Math.max(latest, received);
    return received < latest - SECOND;
  });
  const room = passed - others - arrivals.filter(({ pinned }) => pinned).length;
  if (room <= 0) return dragged;
  // Where the order does not tell which they are, a few arrivals all stay.
  return [...dragged, ...(overtaken.length > 0 ? fitting(room, overtaken) : fitting(MAX_PASSED, arrivals))];
}

export async function weighNewcomers(
  context: Context,
  snapshot: Snapshot,
  changes: Changes,
  newcomers: Newcomer[],
): Promise<void> {
  const { first, horizon } = snapshot;
  const deletedIn = (wanted: Role): string[] => changes.deleted.flatMap(({ id, role }) => (role === wanted ? id : []));
  const [leftInbox, leftJunk] = [new Set(deletedIn('swept')), new Set(deletedIn('junk'))];
  const swept = snapshot.ranges.filter(({ at }) => at.role === 'swept');
  const passedUnseen = swept.some(
    ({ at }) =>
      (changes.passed.get(at.folder) ?? 0) > changes.deleted.filter(({ folder }) => folder === at.folder).length,
  );
  for (const { entry, sighting } of newcomers) {
    const { flags, finding, role } = sighting;
    if (role === 'junk' && (hasKeyword(flags) || (finding === 'rescan' && !first && entry.received < horizon))) {
      waiveLesson(entry);
    }
    // What may have passed through the inbox, the owner may have dragged.
    if (role === 'junk' && (passedUnseen || leftInbox.has(entry.id))) spare(entry, 'rescueJunk');
    if (entry.side === 'junk') continue;
    // Desktop clients set a not-junk flag on all that their own filter passes, so alone it proves nothing.
    const vouched = saysNotJunk(flags) && (finding !== 'arrival' || changes.junkGap);
    if (hasKeyword(flags) || vouched || leftJunk.has(entry.id)) pin(entry);
    if (finding !== 'arrival' && attentionOf(flags)) settleVerdict(entry);
  }

  const arrivals = newcomers.filter(({ sighting: { role, finding } }) => role === 'swept' && finding === 'arrival');
  const entries = arrivals.map(({ entry }) => entry).sort((a, b) => a.uid - b.uid);
  (await findDraggedIn(context, snapshot, changes, entries)).forEach(pin);

  // Only the newest of a heap of unknown mail in Junk is worth fetching.
  const junked = newcomers.map(({ entry }) => entry).filter(({ lesson }) => lesson === 'in-junk');
  const newestFirst = junked.sort((a, b) => (a.folder === b.folder ? b.uid - a.uid : b.received - a.received));
  for (const [index, entry] of newestFirst.entries()) {
    if (index >= PAST_MAIL.spam || (first && context.training.has(entry.id))) waiveLesson(entry);
    else if (first) oweLesson(entry, 'past-spam');
  }
}
