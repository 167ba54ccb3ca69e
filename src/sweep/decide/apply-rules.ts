import { groupBy } from '../../base/group.ts';
import { PAST_MAIL } from '../../learning/past-mail.ts';
import type { Entry, Errand } from '../../ledger/format.ts';
import * as transitions from '../../ledger/transitions.ts';
import type { Context } from '../context.ts';
import type { Gathered, Sighting } from '../observe/arrivals.ts';
import { attentionOf, hasKeyword, saysNotJunk } from '../observe/flags.ts';
import { INBOX } from '../observe/folders.ts';
import { stillThere } from '../observe/presence.ts';
import type { Snapshot } from '../observe/snapshot.ts';
import { noteMove } from './brake.ts';
import { type Ruling, rule, type Situation } from './rules.ts';

/** Where one message is found in several places, the ledger follows the copy that matters most. */
function weightOf({ folder, role, finding }: Sighting): number {
  if (role !== 'swept') return role === 'ordinary' ? 1 : 0;
  return 2 + Number(folder === INBOX) + (finding === 'backlog' ? 0 : 2);
}

function situationOf(entry: Entry | undefined, found: Sighting[], main: Sighting): Situation {
  const inJunk = found.some(({ role }) => role === 'junk');
  const now = main.role === 'swept' || main.role === 'ordinary' ? main.role : 'junk';
  return { was: entry?.side ?? 'unknown', now: inJunk && now !== 'junk' ? 'both sides' : now, finding: main.finding };
}

/** A move that the owner asked us for is a drag whose order of events we know. */
function errandRuling({ cause }: Errand, { role }: Sighting): Ruling {
  return role === 'junk'
    ? { side: 'junk', lesson: cause, confirmed: true }
    : { side: 'kept', pin: true, lesson: cause, confirmed: true };
}

function carryOut(context: Context, entry: Entry, sighting: Sighting, ruling: Ruling): void {
  const { id, folder, uid, judgement, errand } = entry;
  if (ruling.pin) transitions.pin(entry);
  if (!ruling.side) return;
  if (ruling.confirmed) transitions.confirmMove(entry);
  if (ruling.confirmed && judgement) {
    context.journal.record({ id, action: errand ? 'returned' : 'moved', ...judgement });
    if (!errand) noteMove(context, id, judgement);
  }
  transitions.arrive(entry, ruling.side, sighting, context.now, hasKeyword(sighting.flags));
  if (ruling.confirmed && !errand && judgement?.rule === 'score') transitions.noteMovedByUs(entry);
  if (ruling.lesson) transitions.oweLesson(entry, ruling.lesson);
  if (ruling.rescue) transitions.suspectRescue(entry, { folder, uid, cause: ruling.rescue });
  if (ruling.judge && !entry.pinned) transitions.oweVerdict(entry, 'due');
}

/** A message that the ledger had never seen. */
export interface Newcomer {
  entry: Entry;
  sighting: Sighting;
}

/** Brings the ledger up to date with what was found, noting on each entry the work that it is now owed. */
export function applyRules(context: Context, sightings: Sighting[]): Newcomer[] {
  const { ledger, now } = context;
  const newcomers: Newcomer[] = [];
  for (const [id, group] of groupBy(sightings, (sighting) => sighting.id)) {
    const known = ledger.entries.get(id);
    // The ledger may be ahead of a cursor. The place that it already has is news only to a backlog search.
    const isNoted = ({ folder, uid }: Sighting): boolean => folder === known?.folder && uid === known.uid;
    const moves = group.filter((it) => !isNoted(it) && it.finding !== 'backlog');
    const found = known && moves.length > 0 ? moves : group.filter((it) => !isNoted(it) || it.finding === 'backlog');
    const main = found.toSorted((a, b) => weightOf(a) - weightOf(b)).at(-1);
    if (!main) continue;

    const asked = known?.errand?.to === main.folder && main.finding !== 'backlog' ? known.errand : undefined;
    const ruling = asked ? errandRuling(asked, main) : rule(situationOf(known, found, main));
    const entry = known ?? ledger.add(id, ruling.side ?? 'kept', main, now);
    carryOut(context, entry, main, ruling);
    const twin = found.find((other) => other !== main && other.role === 'ordinary');
    if (twin) transitions.noteTwin(entry, twin);
    if (!known) newcomers.push({ entry, sighting: main });
  }
  return newcomers;
}

/** What the rules table cannot know about a newcomer. */
export function weighNewcomers(
  { training }: Context,
  newcomers: Newcomer[],
  gathered: Gathered,
  snapshot: Snapshot,
): void {
  const { first, horizon } = snapshot;
  for (const { entry, sighting } of newcomers) {
    const { flags, finding } = sighting;
    if (entry.side === 'junk') {
      const stale = finding === 'rescan' && !first && entry.received < horizon;
      if (hasKeyword(flags) || stale) transitions.waiveLesson(entry);
      continue;
    }
    // Desktop clients set a not-junk flag on all that their own filter passes, so alone it proves nothing.
    const vouched = saysNotJunk(flags) && (finding !== 'arrival' || gathered.junkGap);
    if (hasKeyword(flags) || vouched || gathered.leftJunk.has(entry.id)) transitions.pin(entry);
    if (finding !== 'arrival' && attentionOf(flags)) transitions.settleVerdict(entry);
  }

  // Only the newest of a heap of unknown mail in Junk is worth fetching.
  const junked = newcomers.map(({ entry }) => entry).filter(({ lesson }) => lesson === 'in-junk');
  for (const [index, entry] of junked.sort((a, b) => b.uid - a.uid).entries()) {
    if (index >= PAST_MAIL.spam || (first && training.has(entry.id))) transitions.waiveLesson(entry);
    else if (first) transitions.oweLesson(entry, 'past-spam');
  }
}

/**
 * A rescue teaches once the copy in Junk is gone. Clients that drag by copying delete the original a moment later, so
 * one that is still there is looked at again by the following sweep.
 */
export async function settleRescues(context: Context): Promise<void> {
  const rescued = context.ledger.where((entry) => entry.rescue);
  const copied = await stillThere(context, rescued, (entry) => entry.rescue);
  for (const entry of rescued) {
    const { rescue } = entry;
    if (!rescue) continue;
    if (!copied.has(entry)) transitions.oweLesson(entry, rescue.cause);
    else if (rescue.waited) transitions.dismissRescue(entry);
    else transitions.suspectRescue(entry, { ...rescue, waited: true });
  }
}
