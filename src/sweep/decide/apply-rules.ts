import { groupBy } from '../../base/group.ts';
import { type Entry, type Errand, type Place, uidsAt } from '../../ledger/format.ts';
import * as transitions from '../../ledger/transitions.ts';
import type { Event } from '../../store/history.ts';
import type { Context } from '../context.ts';
import type { Sighting } from '../observe/arrivals.ts';
import { hasKeyword } from '../observe/flags.ts';
import { INBOX } from '../observe/folders.ts';
import { copiesLeft } from '../observe/presence.ts';
import { noteMove } from './brake.ts';
import { type Ruling, rule, type Situation } from './rules.ts';

/** A message that the ledger had never seen. */
export interface Newcomer {
  entry: Entry;
  sighting: Sighting;
}

/** Where one message is found in several places, the ledger follows the copy that matters most. */
function weightOf({ folder, role, finding }: Sighting): number {
  if (role === 'spam') return 6;
  if (role !== 'swept') return role === 'ordinary' ? 1 : 0;
  return 2 + Number(folder === INBOX) + (finding === 'backlog' ? 0 : 2);
}

function situationOf(
  { ledger, training }: Context,
  entry: Entry | undefined,
  found: Sighting[],
  main: Sighting,
): Situation {
  const { role, finding, flags } = main;
  const place = role === 'swept' || role === 'ordinary' || role === 'spam' ? role : 'junk';
  const now =
    (place === 'swept' || place === 'ordinary') && found.some((it) => it.role === 'junk') ? 'both sides' : place;
  if (!entry) return { was: 'unknown', now, finding };
  const was = entry.side === 'kept' && ledger.roleOf(entry) !== 'swept' ? 'filed' : entry.side;
  // Mail that has taught "good" may have had the keyword all along, from a rescue that outlived its ledger.
  const marked = hasKeyword(flags) && !entry.pinned && training.lessons.get(entry.id)?.label !== 'ham';
  return { was, now, finding, marked };
}

/** A move that the owner asked us for is a drag whose order of events we know. */
function errandRuling({ cause }: Errand, { role }: Sighting): Ruling {
  return role === 'junk' || role === 'trash'
    ? { side: 'junk', lesson: cause, confirmed: true }
    : { side: 'kept', pin: true, lesson: cause, confirmed: true };
}

/** `main` with the identical copies beside it: those found with it, and any that the ledger had in that folder. */
function withCopies(main: Sighting, group: Sighting[], known?: Entry): Sighting {
  const beside = group.filter(({ folder }) => folder === main.folder);
  const uids = beside.map(({ uid }) => uid);
  if (known?.folder === main.folder && known.side === 'kept' && !known.pinned) uids.push(...uidsAt(known));
  // They go together, so one that has been rescued holds them all.
  const { flags } = beside.find((it) => hasKeyword(it.flags)) ?? main;
  return { ...main, flags, copies: [...new Set(uids)].filter((uid) => uid && uid !== main.uid) };
}

const CHORE_ACTIONS = { rescueJunk: 'auto-rescued', expiry: 'expired' } as const;

/** What the history calls the move that is under way. */
export function actionOf({ errand }: Entry): Event['action'] {
  if (!errand) return 'moved';
  return errand.chore ? CHORE_ACTIONS[errand.chore] : 'returned';
}

function carryOut(context: Context, entry: Entry, sighting: Sighting, ruling: Ruling): void {
  const { id, folder, uid, copies, judgement, errand, chore, left, marked, received } = entry;
  const late = left !== undefined || undefined;
  const altered = (!hasKeyword(sighting.flags) && (marked || sighting.received !== received)) || undefined;
  const from: Place = { folder, uid, copies };
  if (ruling.pin) transitions.pin(entry);
  if (!ruling.side) return;
  if (ruling.confirmed) transitions.confirmMove(entry, sighting);
  if (ruling.confirmed && judgement) {
    const count = sighting.copies?.length ? uidsAt(sighting).length : undefined;
    context.journal.record({ id, action: actionOf(entry), ...judgement, ...(count && { count }) });
    if (!errand) noteMove(context, id, judgement);
  }
  transitions.arrive(entry, ruling.side, sighting, context.now, hasKeyword(sighting.flags));
  if (ruling.confirmed && !errand && judgement?.rule === 'score') transitions.noteMovedByUs(entry);
  if (ruling.confirmed && errand?.chore) transitions.finishChore(entry, errand.chore, context.now);
  // What the owner has had us put back in Junk stays there.
  if (ruling.confirmed && chore && !ruling.lesson) transitions.spare(entry, 'expiry');
  if (ruling.lesson) transitions.oweLesson(entry, ruling.lesson);
  if (ruling.rescue) transitions.suspectRescue(entry, { ...from, cause: ruling.rescue, late, altered });
  if (ruling.judge && !entry.pinned) transitions.oweVerdict(entry, 'due');
}

/** A backlog search may find a copy of what we moved. If the owner had made it, it too would have our keyword. */
export async function reopenDuplicates(context: Context, sightings: Sighting[]): Promise<void> {
  const suspects = new Map<Entry, Sighting>();
  for (const sighting of sightings.filter(({ finding, flags }) => finding === 'backlog' && !hasKeyword(flags))) {
    const entry = context.ledger.entries.get(sighting.id);
    if (entry?.side === 'junk' && !entry.rescued && !entry.leftover && !entry.errand) suspects.set(entry, sighting);
  }
  for (const [entry, { flags }] of await copiesLeft(context, [...suspects.keys()])) {
    const sighting = suspects.get(entry);
    if (sighting && hasKeyword(flags)) transitions.reopen(entry, sighting);
  }
}

/** Brings the ledger up to date with what was found, noting on each entry the work that it is now owed. */
export function applyRules(context: Context, sightings: Sighting[]): Newcomer[] {
  const { ledger, now } = context;
  const newcomers: Newcomer[] = [];
  // Arrivals in Trash are departures, unless they are our own errands.
  const isRuled = ({ id, role, folder }: Sighting): boolean =>
    role !== 'trash' || ledger.entries.get(id)?.errand?.to === folder;
  for (const [id, group] of groupBy(sightings.filter(isRuled), (sighting) => sighting.id)) {
    const known = ledger.entries.get(id);
    // The ledger may be ahead of a cursor. The place that it already has is news only to a backlog search.
    const isNoted = ({ folder, uid }: Sighting): boolean => folder === known?.folder && uidsAt(known).includes(uid);
    const moves = group.filter((it) => !isNoted(it) && it.finding !== 'backlog');
    const found = known && moves.length > 0 ? moves : group.filter((it) => !isNoted(it) || it.finding === 'backlog');
    const main = found.toSorted((a, b) => weightOf(a) - weightOf(b)).at(-1);
    if (!main) continue;

    const asked = known?.errand?.to === main.folder && main.finding !== 'backlog' ? known.errand : undefined;
    const ruling = asked ? errandRuling(asked, main) : rule(situationOf(context, known, found, main));
    const entry = known ?? ledger.add(id, ruling.side ?? 'kept', main, now);
    const sighting = withCopies(main, group, known);
    carryOut(context, entry, sighting, ruling);
    // A backlog search wants a verdict, whatever else has happened to another copy.
    const isBacklog = ruling.side === 'kept' && group.some(({ finding }) => finding === 'backlog');
    if (isBacklog && !entry.pinned) transitions.oweVerdict(entry, 'due');
    const twin = found.find((other) => other.folder !== main.folder && other.role === 'ordinary');
    if (twin) transitions.noteTwin(entry, twin);
    if (!known) newcomers.push({ entry, sighting });
  }
  return newcomers;
}
