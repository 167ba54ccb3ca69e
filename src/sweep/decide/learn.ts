import { groupBy } from '../../base/group.ts';
import { type Candidate, lessonOf, type Weighed } from '../../learning/candidate.ts';
import { CAUSES, isPast, isRescue } from '../../learning/causes.ts';
import { looksFamiliar, looksLikeSpam, seemsMisjunked } from '../../learning/opinion.ts';
import { MAX_LESSONS } from '../../learning/retention.ts';
import { weigh } from '../../learning/weigh.ts';
import type { Entry } from '../../ledger/format.ts';
import type { Settlement } from '../../ledger/transitions.ts';
import type { Cause } from '../../store/lessons.ts';
import type { Context } from '../context.ts';
import { attentionOf, isDraft } from '../observe/flags.ts';
import type { Message } from '../observe/messages.ts';
import { noteMiss } from '../observe/presence.ts';
import { noteGoodMail, noteRescue, noteSpam } from './brake.ts';
import { conductOf } from './learning-warnings.ts';

/** For each cause, in one sweep. Clearing out a large folder is not worth thousands of fetches. */
const MAX_INFERENCES = 500;

interface OwedLesson extends Candidate {
  entry: Entry;
  answered: boolean;
}

/** What the flags say can outrank the reason for which a message was fetched. */
function causeOf(owed: Cause, flags: Set<string>): Cause {
  const attention = attentionOf(flags);
  const isKept = CAUSES[owed].grade !== 'said' && CAUSES[CAUSES[owed].otherwise ?? owed].label === 'ham';
  if (!isKept || !attention || attention === 'read') return owed;
  return isPast(owed) ? 'past-answered' : attention;
}

/** Exchange shows calendar items, contacts and tasks as notices of its own. They never travelled, and nobody sent them. */
function isPlaceholder({ excerpt: { hops, sender, name = '', subject }, role }: Candidate): boolean {
  if (role === 'junk' || role === 'spam') return false;
  if (subject.startsWith('Retrieval using the IMAP4 protocol failed')) return true;
  return hops === 0 && (name.startsWith('Microsoft Exchange') || (role !== 'swept' && !sender.includes('@')));
}

/** Gmail's All Mail and any Trash hold what the owner wrote too, which says nothing of what they like to get. */
function isOwnWriting({ senders }: Context, { cause, role, excerpt }: Candidate, flags: Set<string>): boolean {
  if (isRescue(cause) || role === 'junk' || cause === 'spam-folder') return false;
  return isDraft(flags) || (role !== 'swept' && senders.isOwn(excerpt.sender));
}

/** A message that has gone can still correct the label of the lesson that it taught before. */
async function* readOrRecall(context: Context, entries: Entry[]): AsyncGenerator<Message> {
  const { messages, training } = context;
  for await (const message of messages.read(entries)) {
    if ('missed' in message) noteMiss(context, message);
    else yield message;
  }
  for (const entry of entries) {
    const lesson = entry.uid ? undefined : training.lessons.get(entry.id);
    if (lesson) yield { entry, excerpt: training.lessons.unpack(lesson).excerpt, flags: new Set() };
  }
}

/** Sorts the entries that are owed a lesson into those worth fetching, oldest first, and those that are settled as they are. */
function sortOwed({ ledger, training }: Context): { wanted: Map<Entry, Cause>; settled: Settlement[] } {
  const wanted = new Map<Entry, Cause>();
  const settled: Settlement[] = [];
  const owed = ledger.where(({ lesson }) => lesson).sort((a, b) => a.received - b.received || a.uid - b.uid);
  for (const [cause, entries] of groupBy(owed, ({ lesson = 'drop' }) => lesson)) {
    const isGuess = cause !== 'drop' && CAUSES[cause].grade === 'inferred';
    const most = isGuess && !isPast(cause) ? MAX_INFERENCES : MAX_LESSONS;
    for (const [index, entry] of entries.entries()) {
      const grade = training.lessons.get(entry.id)?.grade;
      // More than an account can keep are not worth fetching, unless they correct a lesson.
      const isSurplus = index < entries.length - most && !grade;
      if (cause === 'drop' || isSurplus || (isGuess && entry.taught)) settled.push({ entry });
      else if (isGuess && grade && grade !== 'inferred')
        settled.push({ entry, cause: CAUSES[cause].otherwise ?? cause });
      else wanted.set(entry, cause);
    }
  }
  return { wanted, settled };
}

/** Takes back the lessons whose reason no longer holds. */
function withdrawLessons({ ledger, training, senders }: Context, ignored: string[]): void {
  for (const { id, label, grade, strong } of training.lessons.all()) {
    const entry = ledger.entries.get(id);
    if (!entry) continue;
    const isBack = entry.side === 'kept' && ledger.cursorOf(entry.folder)?.role === 'swept';
    const isRefuted = isBack && grade === 'inferred' && label === 'spam';
    if (entry.lesson !== 'drop' && !isRefuted && (strong || !ignored.includes(entry.folder))) continue;
    training.drop(id);
    senders.withdraw(id);
  }
}

/** Tells the brake and the senders of a lesson that passed. Only a rescue earns trust, and only the owner's word ends it. */
function noteLesson(context: Context, { candidate, cause, verdict }: Weighed<OwedLesson>): void {
  const { senders } = context;
  const { id, excerpt, received, answered } = candidate;
  if (isRescue(cause)) {
    noteRescue(context, id);
    senders.noteRescued(id, excerpt, received, { trust: cause === 'rescued' });
  } else if (CAUSES[cause].label === 'ham') {
    senders.noteKept(id, excerpt, received);
    if (answered && verdict) noteGoodMail(context, id, verdict.spam);
  } else if (CAUSES[cause].grade === 'said') {
    noteSpam(context, id);
    senders.noteJunked(id, excerpt);
  }
}

/** Whether a lesson that was seen looks so much like the opposite that the owner should be told. */
function isDoubted({ cause, passed, opinion }: Weighed): boolean {
  const { grade, label } = CAUSES[cause];
  return grade === 'seen' && !passed && (label === 'spam' ? seemsMisjunked(opinion) : looksLikeSpam(opinion));
}

function settlementOf(weighed: Weighed<OwedLesson>): Settlement {
  const { candidate, cause, passed, opinion } = weighed;
  const { entry } = candidate;
  if (CAUSES[cause].grade === 'said') return { entry };
  // `deleted` stays on the entry of what looks like spam, learnt or not, to be counted.
  const isMiss =
    candidate.cause === 'deleted' && !passed && (opinion.spurned ? !looksFamiliar(opinion) : looksLikeSpam(opinion));
  return { entry, cause: isMiss ? 'deleted' : cause, looksGood: CAUSES[cause].label === 'spam' && isDoubted(weighed) };
}

/** Learns what the ledger's entries are owed. Gives what came of each: they stay owed until the lessons are on disk. */
export async function learn(context: Context, ignored: string[] = []): Promise<Settlement[]> {
  const { ledger, training, senders, journal } = context;
  withdrawLessons(context, ignored);
  const { wanted, settled } = sortOwed(context);
  const candidates: OwedLesson[] = [];
  for await (const { entry, excerpt, flags } of readOrRecall(context, [...wanted.keys()])) {
    const { id, received, folder } = entry;
    const cause = causeOf(wanted.get(entry) ?? 'read', flags);
    const attention = attentionOf(flags);
    const place = { folder, role: ledger.cursorOf(folder)?.role };
    const candidate = {
      entry,
      id,
      cause,
      excerpt,
      received,
      ...place,
      read: !!attention,
      answered: attention === 'answered',
    };
    if (isPlaceholder(candidate) || isOwnWriting(context, candidate, flags)) settled.push({ entry });
    else candidates.push(candidate);
    context.progress('fetching mail to learn from', candidates.length, wanted.size);
  }

  const byAge = (a: Candidate, b: Candidate): number => a.received - b.received;
  const weighed = await weigh(candidates.sort(byAge), training, senders, conductOf(context));
  const passed = weighed.filter((one) => one.passed).sort((a, b) => byAge(a.candidate, b.candidate));
  // Where the owner both rescued and junked a sender's mail since the last sweep, trust ends.
  for (const label of ['ham', 'spam'])
    for (const one of passed) if (CAUSES[one.cause].label === label) noteLesson(context, one);
  const { learnt, withdrawn } = await training.teach(passed.map(({ candidate, cause }) => lessonOf(candidate, cause)));
  for (const id of withdrawn) senders.withdraw(id);

  const news = new Set(learnt.map(({ id }) => id));
  for (const one of weighed) {
    const { id, folder, excerpt } = one.candidate;
    if (!news.has(id) && !isDoubted(one)) continue;
    const { sender, name, subject } = excerpt;
    const { score, cut } = one.verdict ?? {};
    journal.record({
      id,
      action: one.passed ? 'learnt' : 'doubted',
      cause: one.cause,
      sender,
      name,
      subject,
      folder,
      score,
      cut,
    });
  }
  return [...settled, ...weighed.map(settlementOf)];
}
