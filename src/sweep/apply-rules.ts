import { groupBy } from '../base/group.ts';
import { PAST_MAIL } from '../learning/past-mail.ts';
import type { Entry } from '../ledger/format.ts';
import type { Gathered, Sighting } from './arrivals.ts';
import { noteMove } from './brake.ts';
import { attentionOf, hasKeyword, saysNotJunk } from './flags.ts';
import { INBOX } from './folders.ts';
import { type Pass, record } from './pass.ts';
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
function errandRuling({ cause }: NonNullable<Entry['errand']>, { role }: Sighting): Ruling {
  return role === 'junk'
    ? { side: 'junk', lesson: cause, confirmed: true }
    : { side: 'kept', pin: true, lesson: cause, confirmed: true };
}

function carryOut(pass: Pass, entry: Entry, sighting: Sighting, ruling: Ruling): void {
  const { id, folder, uid, judgement, errand } = entry;
  if (ruling.pin) entry.pinned = true;
  if (!ruling.side) return;

  if (ruling.confirmed && uid) entry.leftover = { folder, uid, asked: errand && true };
  if (ruling.confirmed && judgement) {
    record(pass, { id, action: errand ? 'returned' : 'moved', ...judgement });
    if (!errand) noteMove(pass, id, judgement);
  }
  if (ruling.side !== entry.side) {
    // What was owed to it on the other side no longer is.
    Object.assign(entry, {
      verdict: undefined,
      lesson: undefined,
      rescue: undefined,
      twin: undefined,
      failures: undefined,
    });
    if (ruling.side === 'kept') entry.rescued = true;
  }
  entry.unmarked = (entry.rescued && ruling.side === 'kept' && !hasKeyword(sighting.flags)) || undefined;
  if (ruling.lesson) Object.assign(entry, { lesson: ruling.lesson, rescue: undefined });
  if (ruling.rescue) entry.rescue = { folder, uid, cause: ruling.rescue };
  if (ruling.judge && !entry.pinned) entry.verdict = 'due';
  Object.assign(entry, { side: ruling.side, folder: sighting.folder, uid: sighting.uid, seen: pass.now });
  Object.assign(entry, { judgement: undefined, errand: undefined });
}

/** What the rules table cannot know about a message that the ledger has never seen. */
function weighStranger(pass: Pass, entry: Entry, { flags, finding }: Sighting, mayBeRescued: boolean): void {
  if (entry.side === 'junk') {
    const stale = finding === 'rescan' && !pass.first && entry.received < pass.horizon;
    if (hasKeyword(flags) || stale) entry.lesson = undefined;
    return;
  }
  if (hasKeyword(flags) || mayBeRescued) entry.pinned = true;
  if (finding !== 'arrival' && attentionOf(flags)) entry.verdict = undefined;
}

/** Only the newest of a heap of unknown mail in Junk is worth fetching. */
function limitJunkLessons({ first, training }: Pass, strangers: Entry[]): void {
  const teaching = strangers.filter((entry) => entry.lesson === 'in-junk').sort((a, b) => b.uid - a.uid);
  for (const [index, entry] of teaching.entries()) {
    if (index >= PAST_MAIL.spam || (first && training.has(entry.id))) entry.lesson = undefined;
    else if (first) entry.lesson = 'past-spam';
  }
}

/** Brings the ledger up to date with what was found, noting on each entry the work that it is now owed. */
export function applyRules(pass: Pass, { sightings, leftJunk, junkGap }: Gathered): void {
  const strangers: Entry[] = [];
  for (const [id, group] of groupBy(sightings, (sighting) => sighting.id)) {
    const known = pass.ledger.entries.get(id);
    // The ledger may be ahead of a cursor. The place that it already has is news only to a backlog search.
    const isNoted = ({ folder, uid }: Sighting): boolean => folder === known?.folder && uid === known.uid;
    const news = group.filter((sighting) => !isNoted(sighting));
    const moves = news.filter(({ finding }) => finding !== 'backlog');
    const found = known && moves.length > 0 ? moves : group.filter((it) => !isNoted(it) || it.finding === 'backlog');
    const main = found.toSorted((a, b) => weightOf(a) - weightOf(b)).at(-1);
    if (!main) continue;

    const { folder, uid, received, flags, finding } = main;
    const asked = known?.errand?.to === folder && finding !== 'backlog' ? known.errand : undefined;
    const ruling = asked ? errandRuling(asked, main) : rule(situationOf(known, found, main));
    const entry = known ?? { id, folder, uid, side: ruling.side ?? 'kept', received, seen: pass.now };
    carryOut(pass, entry, main, ruling);
    const twin = found.find((other) => other !== main && other.role === 'ordinary');
    if (twin) entry.twin = { folder: twin.folder, uid: twin.uid };
    if (known) continue;

    // Desktop clients set a not-junk flag on all that their own filter passes, so alone it proves nothing.
    const vouched = saysNotJunk(flags) && (finding !== 'arrival' || junkGap);
    weighStranger(pass, entry, main, vouched || leftJunk.has(id));
    pass.ledger.entries.set(id, entry);
    strangers.push(entry);
  }
  limitJunkLessons(pass, strangers);
}
