import { groupBy } from '../base/group.ts';
import type { Label } from '../filter/classifier.ts';
import type { Excerpt } from '../mail/excerpt.ts';
import type { Senders } from '../senders/senders.ts';
import type { Cause } from '../store/lessons.ts';
import type { Role } from '../store/vocabulary.ts';
import { CAUSES, isPast } from './causes.ts';
import type { Filter, Verdict } from './filter.ts';
import type { Lesson } from './lessons.ts';
import { inLearningOrder, type PackedLesson, unpackEach } from './model.ts';
import { looksLikeSpam, type Opinion } from './opinion.ts';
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

/** A filter, and how many lessons of each label it has had. */
interface Judge {
  filter: Filter;
  lessons: PackedLesson[];
}

/** With fewer of either label, the filter's view of a text is mostly the label that it knows better. */
const ENOUGH_FOR_TEXT: Record<Label, number> = { ham: 10, spam: 3 };
/** The likeliest good mail is believed at first, until there is this much. */
const ENOUGH_TO_START = 40;
const MAX_ROUNDS = 3;
/** Another round is worth its time if more than this share of the beliefs changed. */
const UNSETTLED = 0.05;
/** A folder with more than this share of what looks like spam is where the owner collects it. */
const SPAM_FOLDER_SHARE = 0.6;

export function lessonOf({ id, excerpt }: Candidate, cause: Cause): Lesson {
  const { label, grade, strong = false } = CAUSES[cause];
  return { id, excerpt, label, grade, strong };
}

function weighEach<C extends Candidate>(candidates: C[], { filter, lessons }: Judge, senders: Senders): Weighed<C>[] {
  const count = (wanted: Label): number => lessons.filter(({ label }) => label === wanted).length;
  const knowsText = count('ham') >= ENOUGH_FOR_TEXT.ham && count('spam') >= ENOUGH_FOR_TEXT.spam;
  return candidates.map((candidate) => {
    const verdict = filter.judge(candidate.excerpt, senders, candidate.id);
    const rule = senders.rule(candidate.excerpt);
    const listed = rule && (rule === 'block' ? 'spam' : 'ham');
    const opinion: Opinion = { ...verdict, listed, informed: knowsText };
    const passes = (cause: Cause): boolean => CAUSES[cause].test?.(opinion) ?? true;
    const cause = passes(candidate.cause) ? candidate.cause : (CAUSES[candidate.cause].otherwise ?? candidate.cause);
    return { candidate, cause, passed: passes(cause), opinion, verdict: filter.missing() ? undefined : verdict };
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
function firstBeliefs(candidates: Candidate[]): Map<Candidate, Cause> {
  const isBelieved = ({ cause }: Candidate): boolean =>
    CAUSES[cause].grade === 'said' || (CAUSES[cause].grade === 'seen' && CAUSES[cause].label === 'spam');
  const others = candidates.filter((candidate) => !isBelieved(candidate));
  const good: Candidate[] = [];
  for (const isThere of GOOD_MAIL) {
    const folders = [...groupBy(others.filter(isThere), ({ folder }) => folder).values()];
    for (const mail of folders.sort((a, b) => b.length - a.length))
      if (good.length < ENOUGH_TO_START) good.push(...mail);
  }
  return new Map([
    ...candidates.filter(isBelieved).map((it): [Candidate, Cause] => [it, it.cause]),
    ...good.map((it): [Candidate, Cause] => [it, CAUSES[it.cause].otherwise ?? it.cause]),
  ]);
}

/** Refuses as good all that lies in a folder of the owner's that is mostly spam, whatever the folder is called. */
function refuseSpamFolders(weighed: Weighed[]): void {
  const filed = weighed.filter(({ candidate }) => candidate.role === 'ordinary');
  for (const mail of groupBy(filed, ({ candidate }) => candidate.folder).values()) {
    if (mail.filter(({ opinion }) => looksLikeSpam(opinion)).length <= SPAM_FOLDER_SHARE * mail.length) continue;
    for (const one of mail) one.passed &&= CAUSES[one.cause].grade === 'said';
  }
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
  let beliefs = firstBeliefs(candidates);
  for (let round = 1; ; round++) {
    const isGood = (candidate: Candidate): boolean => CAUSES[beliefs.get(candidate) ?? 'dragged'].label === 'ham';
    const noted = candidates.filter((it) => CAUSES[it.cause].grade !== 'said' && isGood(it));
    for (const { id, excerpt, received } of noted) senders.noteKept(id, excerpt, received);

    const weighed: Weighed<C>[] = [];
    for (const half of halves) {
      const believed = (halves.find((other) => other !== half) ?? []).flatMap((candidate): PackedLesson[] => {
        const cause = beliefs.get(candidate);
        const lesson = cause && lessonOf(candidate, cause);
        return lesson ? [{ ...lesson, sequence: candidate.received, unpack: () => lesson }] : [];
      });
      const judge = { filter: await training.model.untaught(), lessons: [...earlier, ...believed] };
      await judge.filter.learn(unpackEach(inLearningOrder(judge.lessons)));
      weighed.push(...weighEach(half, judge, senders));
    }
    refuseSpamFolders(weighed);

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
): Promise<Weighed<C>[]> {
  if (candidates.length === 0) return [];
  const filter = candidates.some(({ cause }) => isPast(cause)) ? undefined : await training.filter();
  if (!filter || filter.missing()) return crossValidate(candidates, training, senders);
  return weighEach(candidates, { filter, lessons: await training.packedLessons() }, senders);
}
