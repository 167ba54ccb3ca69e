// Tests mail when there is no filter to go by, as at a first sweep.
import { groupBy } from '../base/group.ts';
import type { Senders } from '../senders/senders.ts';
import type { Cause } from '../store/lessons.ts';
import { type Candidate, type Judged, judgeEach, lessonOf, test, type Weighed } from './candidate.ts';
import { CAUSES } from './causes.ts';
import type { Filter } from './filter.ts';
import { inLearningOrder, type PackedLesson, unpackEach } from './model.ts';
import { isAccused, looksLikeSpam } from './opinion.ts';
import type { Training } from './training.ts';

/**
 * The share of a folder's past that looks like spam. Up to `sorted` that is just the filter's error. Over `collected`
 * the folder is where the owner keeps spam, of which a young filter finds about half.
 */
const SPAM_SHARE = { sorted: 0.02, collected: 0.25 };
/** Newsletters come again and again from one address, and spam does not. A regular has written on so many subjects. */
const REGULAR_SUBJECTS = 3;
/** The likeliest good mail is believed at first, until there is this much. */
const ENOUGH_TO_START = 20;
/** What the untaught signals put this many points on the other side is not believed at first. */
const BLATANT = 3;
/** With little mail, rounds are cheap and one wrong belief matters. With much, a few that still change do not. */
const ROUNDS = { small: 400, mostIfSmall: 5, most: 3, unsettled: 0.03 };

const isJunked = ({ cause }: Candidate): boolean => CAUSES[cause].grade === 'seen' && CAUSES[cause].label === 'spam';
const pileOf = ({ read, folder }: Candidate): string => `${read} ${folder}`;
const shareOf = <T>(items: T[], test: (item: T) => boolean): number => items.filter(test).length / items.length;

/** Whether most of a pile is from regular senders. */
function isSubscribed(pile: Candidate[]): boolean {
  const bySender = groupBy(pile, ({ excerpt }) => (excerpt.listPost ? excerpt.sender : excerpt.source));
  const isRegular = (mail: Candidate[]): boolean =>
    new Set(mail.map(({ excerpt }) => excerpt.subject)).size >= REGULAR_SUBJECTS;
  return [...bySender.values()].filter(isRegular).flat().length > pile.length / 2;
}

/** Whether a folder is where the owner collects spam, rather than a kind of good mail that is new to the filter. */
function isSpamFolder(pile: Judged<Candidate>[]): boolean {
  const candidates = pile.map(({ candidate }) => candidate);
  const share = shareOf(pile, ({ opinion }) => looksLikeSpam(opinion) && opinion.signals > 0);
  return candidates[0]?.role === 'ordinary' && share > SPAM_SHARE.collected && !isSubscribed(candidates);
}

/** Past mail is tested by what lies with it: in the same folder, and as read or unread. */
function testPast<C extends Candidate>(all: Judged<C>[]): Weighed<C>[] {
  return [...groupBy(all, ({ candidate }) => pileOf(candidate)).values()].flatMap((pile) => {
    const sorted = shareOf(pile, ({ opinion }) => looksLikeSpam(opinion)) <= SPAM_SHARE.sorted;
    const weighed = pile.map((one) => test(one, { sorted }));
    return isSpamFolder(pile)
      ? weighed.map((one) => ({ ...one, passed: CAUSES[one.cause].grade === 'said' }))
      : weighed;
  });
}

/** Where good mail is looked for, the likeliest place first. */
const GOOD_MAIL: ((candidate: Candidate) => boolean)[] = [
  ({ read, role }) => read && role === 'swept',
  ({ read, role }) => read && role === 'ordinary',
  ({ read, role }) => read && role === 'trash',
  ({ read, role }) => !read && (role === 'swept' || role === 'ordinary'),
];

/** What is believed before any test: the owner's word, Junk, filed newsletters, and enough of the likeliest good mail. */
function firstBeliefs(candidates: Candidate[], untaught: Filter): Map<Candidate, Cause> {
  const signalsOf = ({ excerpt }: Candidate): number => untaught.judge(excerpt).signals;
  const isSaid = ({ cause }: Candidate): boolean => CAUSES[cause].grade === 'said';
  const sure = candidates.filter((it) => isSaid(it) || (isJunked(it) && signalsOf(it) > -BLATANT));
  const good: Candidate[] = [];
  for (const isThere of GOOD_MAIL) {
    const there = candidates.filter((it) => !isSaid(it) && isThere(it));
    const folders = Array.from(groupBy(there, ({ folder }) => folder).values(), (mail) => {
      const plausible = mail.filter((it) => signalsOf(it) < BLATANT);
      return { mail, plausible, blatant: 1 - plausible.length / mail.length };
    });
    for (const { mail, plausible, blatant } of folders.sort((a, b) => a.blatant - b.blatant)) {
      const isFiled = mail[0]?.role === 'ordinary';
      const isNeeded = good.length < ENOUGH_TO_START && !(isFiled && blatant > SPAM_SHARE.collected);
      if (isNeeded || (isFiled && mail[0]?.read && isSubscribed(mail))) good.push(...plausible);
    }
  }
  return new Map([...sure, ...good].map((it) => [it, CAUSES[it.cause].otherwise ?? it.cause]));
}

/** Good mail in Junk vouches for its like in the other half. So Junk is believed only while it passes clearly. */
function isBelievable({ candidate, passed, opinion }: Weighed): boolean {
  return passed && (!isJunked(candidate) || looksLikeSpam(opinion) || isAccused(opinion));
}

/**
 * Without a filter to go by, each half of the mail is tested by one that has learnt what is believed of the other half.
 * What passes is believed in the next round.
 */
export async function crossValidate<C extends Candidate>(
  candidates: C[],
  training: Training,
  senders: Senders,
): Promise<Weighed<C>[]> {
  const ids = new Set(candidates.map(({ id }) => id));
  const earlier = (await training.packedLessons()).filter(({ id }) => !ids.has(id));
  // Each pile is split evenly.
  const byPile = [...groupBy(candidates, pileOf).values()].flat();
  const halves = [0, 1].map((half) => byPile.filter((_, index) => index % 2 === half));
  let beliefs = firstBeliefs(candidates, await training.model.untaught());
  const isGood = (candidate: Candidate): boolean => {
    const cause = beliefs.get(candidate);
    return cause !== undefined && CAUSES[cause].label === 'ham';
  };
  const [maxRounds, tolerated] =
    candidates.length < ROUNDS.small ? [ROUNDS.mostIfSmall, 0] : [ROUNDS.most, ROUNDS.unsettled * candidates.length];
  for (let round = 1; ; round++) {
    // Kept mail shows the senders how this mailbox's server marks what it has verified.
    const noted = candidates.filter((it) => CAUSES[it.cause].grade !== 'said' && isGood(it));
    for (const { id, excerpt, received } of noted) senders.noteKept(id, excerpt, received);

    const judged: Judged<C>[] = [];
    for (const half of halves) {
      const believed = (halves.find((other) => other !== half) ?? []).flatMap((candidate): PackedLesson[] => {
        const cause = beliefs.get(candidate);
        const lesson = cause && lessonOf(candidate, cause);
        return lesson ? [{ ...lesson, sequence: candidate.received, unpack: () => lesson }] : [];
      });
      const lessons = inLearningOrder([...earlier, ...believed]);
      const filter = await training.model.untaught();
      await filter.learn(unpackEach(lessons));
      judged.push(...judgeEach(half, filter, lessons, senders));
    }
    const weighed = testPast(judged);

    const before = beliefs;
    beliefs = new Map(weighed.filter(isBelievable).map(({ candidate, cause }) => [candidate, cause]));
    for (const candidate of noted) if (!isGood(candidate)) senders.withdraw(candidate.id);
    const changed = candidates.filter((candidate) => beliefs.get(candidate) !== before.get(candidate));
    if (round === maxRounds || changed.length <= tolerated) return weighed;
  }
}
