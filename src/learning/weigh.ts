import { groupBy } from '../base/group.ts';
import type { Excerpt } from '../mail/excerpt.ts';
import type { Senders } from '../senders/senders.ts';
import type { Cause } from '../store/lessons.ts';
import type { Role } from '../store/vocabulary.ts';
import { CAUSES, isPast } from './causes.ts';
import type { Filter, Verdict } from './filter.ts';
import type { Lesson } from './lessons.ts';
import { inLearningOrder, type PackedLesson, unpackEach } from './model.ts';
import { looksFamiliar, looksLikeSpam, type Opinion } from './opinion.ts';
import type { Training } from './training.ts';

/** A message, and the reason to think that it has something to teach. */
export interface Candidate {
  id: string;
  cause: Cause;
  excerpt: Excerpt;
  received: number;
  read: boolean;
  folder: string;
  role?: Role;
}

export interface Weighed<C extends Candidate = Candidate> {
  candidate: C;
  /** The last that was tried. */
  cause: Cause;
  passed: boolean;
  opinion: Opinion;
  /** Absent if the filter could not judge yet. */
  verdict?: Verdict;
}

/** What the owner has done lately, in numbers of messages. */
export interface Conduct {
  /** Spam that was dragged to Junk or deleted. */
  removed: number;
  /** Kept mail that passed as good, and that did not. */
  kept: number;
  refused: number;
  /** Deleted mail that does not look like spam. */
  deletedGood: number;
}

type Opined<C extends Candidate> = Pick<Weighed<C>, 'candidate' | 'opinion' | 'verdict'>;

/** With fewer spam lessons, the filter hardly goes by the text. */
const ENOUGH_SPAM = 4;
/** An owner is choosy who keeps this much good mail, and deletes no more than this share of as much. */
const CHOOSY = { kept: 20, share: 0.1 };
/**
 * The share of a folder's past that looks like spam. Up to `sorted` that is just the filter's error. Over `collected`,
 * the folder is where the owner keeps spam.
 */
const SPAM_SHARE = { sorted: 0.02, collected: 0.6 };
/** The likeliest good mail is believed at first, until there is this much. */
const ENOUGH_TO_START = 20;
/** What the untaught signals put this many points on the other side is not believed at first. */
const BLATANT = 3;
const MAX_ROUNDS = 3;
/** Another round is worth its time if more than this share of the beliefs changed. */
const UNSETTLED = 0.02;

export function lessonOf({ id, excerpt }: Candidate, cause: Cause): Lesson {
  const { label, grade, strong = false } = CAUSES[cause];
  return { id, excerpt, label, grade, strong };
}

/** `filter` has learnt `lessons`. */
function opine<C extends Candidate>(
  candidates: C[],
  filter: Filter,
  lessons: PackedLesson[],
  senders: Senders,
): Opined<C>[] {
  const unsure = lessons.filter(({ label }) => label === 'spam').length < ENOUGH_SPAM;
  return candidates.map((candidate) => {
    const { id, excerpt, role, read } = candidate;
    const verdict = filter.judge(excerpt, senders, id);
    const rule = senders.rule(excerpt);
    const listed = rule && (rule === 'block' ? 'spam' : 'ham');
    const opinion: Opinion = { ...verdict, listed, unsure, spurned: role === 'trash' && !read };
    return { candidate, opinion, verdict: filter.missing() ? undefined : verdict };
  });
}

function test<C extends Candidate>(opined: Opined<C>, known: Partial<Opinion>): Weighed<C> {
  const opinion = { ...opined.opinion, ...known };
  const passes = (cause: Cause): boolean => CAUSES[cause].test?.(opinion) ?? true;
  const first = opined.candidate.cause;
  const cause = passes(first) ? first : (CAUSES[first].otherwise ?? first);
  return { ...opined, opinion, cause, passed: passes(cause) };
}

/** New mail is tested by what its owner is seen to do. */
function testNew<C extends Candidate>(all: Opined<C>[], conduct: Conduct): Weighed<C>[] {
  const deletedNow = all.filter(({ candidate, opinion }) => candidate.cause === 'deleted' && looksFamiliar(opinion));
  const choosy = conduct.kept >= CHOOSY.kept && conduct.deletedGood + deletedNow.length <= CHOOSY.share * conduct.kept;
  const removesSpam = conduct.removed > conduct.refused;
  return all.map((one) => test(one, { choosy, sorted: removesSpam && one.candidate.role !== 'trash' }));
}

/** Past mail is tested by what lies with it: in the same folder, and as read or unread. */
function testPast<C extends Candidate>(all: Opined<C>[]): Weighed<C>[] {
  return [...groupBy(all, ({ candidate }) => `${candidate.read} ${candidate.folder}`).values()].flatMap((pile) => {
    const share = pile.filter(({ opinion }) => looksLikeSpam(opinion)).length / pile.length;
    return pile.map((one) => {
      const weighed = test(one, { sorted: share <= SPAM_SHARE.sorted });
      const isCollected = share > SPAM_SHARE.collected && one.candidate.role === 'ordinary';
      return isCollected && CAUSES[weighed.cause].grade !== 'said' ? { ...weighed, passed: false } : weighed;
    });
  });
}

/** Where good mail is looked for, the likeliest place first. */
const GOOD_MAIL: ((candidate: Candidate) => boolean)[] = [
  ({ read, role }) => read && role === 'swept',
  ({ read, role }) => read && role === 'ordinary',
  ({ read, role }) => read && role === 'trash',
  ({ read, role }) => !read && (role === 'swept' || role === 'ordinary'),
];

/** What is believed before any test: the owner's word, Junk, and enough of the likeliest good mail. */
function firstBeliefs(candidates: Candidate[], untaught: Filter): Map<Candidate, Cause> {
  const signalsOf = ({ excerpt }: Candidate): number => untaught.judge(excerpt).signals;
  const isSaid = ({ cause }: Candidate): boolean => CAUSES[cause].grade === 'said';
  const isJunked = ({ cause }: Candidate): boolean => CAUSES[cause].grade === 'seen' && CAUSES[cause].label === 'spam';
  const sure = candidates.filter((it) => isSaid(it) || (isJunked(it) && signalsOf(it) > -BLATANT));
  const good: Candidate[] = [];
  for (const isThere of GOOD_MAIL) {
    const there = candidates.filter((it) => !isSaid(it) && isThere(it));
    for (const mail of [...groupBy(there, ({ folder }) => folder).values()].sort((a, b) => b.length - a.length)) {
      if (good.length < ENOUGH_TO_START) good.push(...mail.filter((it) => signalsOf(it) < BLATANT));
    }
  }
  return new Map([...sure, ...good].map((it) => [it, CAUSES[it.cause].otherwise ?? it.cause]));
}

/**
 * Without a filter to go by, each half of the mail is tested by one that has learnt what is believed of the other half.
 * What passes is believed in the next round.
 */
async function crossValidate<C extends Candidate>(
  candidates: C[],
  training: Training,
  senders: Senders,
): Promise<Weighed<C>[]> {
  const ids = new Set(candidates.map(({ id }) => id));
  const earlier = (await training.packedLessons()).filter(({ id }) => !ids.has(id));
  const halves = [0, 1].map((half) => candidates.filter((_, index) => index % 2 === half));
  let beliefs = firstBeliefs(candidates, await training.model.untaught());
  const isGood = (candidate: Candidate): boolean => {
    const cause = beliefs.get(candidate);
    return cause !== undefined && CAUSES[cause].label === 'ham';
  };
  for (let round = 1; ; round++) {
    // Kept mail shows the senders how this mailbox's server marks what it has verified.
    const noted = candidates.filter((it) => CAUSES[it.cause].grade !== 'said' && isGood(it));
    for (const { id, excerpt, received } of noted) senders.noteKept(id, excerpt, received);

    const opined: Opined<C>[] = [];
    for (const half of halves) {
      const believed = (halves.find((other) => other !== half) ?? []).flatMap((candidate): PackedLesson[] => {
        const cause = beliefs.get(candidate);
        const lesson = cause && lessonOf(candidate, cause);
        return lesson ? [{ ...lesson, sequence: candidate.received, unpack: () => lesson }] : [];
      });
      const lessons = inLearningOrder([...earlier, ...believed]);
      const filter = await training.model.untaught();
      await filter.learn(unpackEach(lessons));
      opined.push(...opine(half, filter, lessons, senders));
    }
    const weighed = testPast(opined);

    const before = beliefs;
    beliefs = new Map(weighed.filter(({ passed }) => passed).map(({ candidate, cause }) => [candidate, cause]));
    for (const candidate of noted) if (!isGood(candidate)) senders.withdraw(candidate.id);
    const changed = candidates.filter((candidate) => beliefs.get(candidate) !== before.get(candidate));
    if (round === MAX_ROUNDS || changed.length <= UNSETTLED * beliefs.size) return weighed;
  }
}

/** Tests each candidate as its cause demands. The result is in no particular order. */
export async function weigh<C extends Candidate>(
  candidates: C[],
  training: Training,
  senders: Senders,
  conduct: Conduct,
): Promise<Weighed<C>[]> {
  if (candidates.length === 0) return [];
  const filter = candidates.some(({ cause }) => isPast(cause)) ? undefined : await training.filter();
  if (!filter || filter.missing()) return crossValidate(candidates, training, senders);
  return testNew(opine(candidates, filter, await training.packedLessons(), senders), conduct);
}
