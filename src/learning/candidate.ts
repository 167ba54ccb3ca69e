import type { Excerpt } from '../mail/excerpt.ts';
import type { Senders } from '../senders/senders.ts';
import type { Cause } from '../store/lessons.ts';
import type { Role } from '../store/vocabulary.ts';
import { CAUSES } from './causes.ts';
import type { Filter, Verdict } from './filter.ts';
import type { Lesson } from './lessons.ts';
import type { PackedLesson } from './model.ts';
import type { Opinion } from './opinion.ts';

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

/** A candidate that has been judged and not yet tested. */
export type Judged<C extends Candidate> = Pick<Weighed<C>, 'candidate' | 'opinion' | 'verdict'>;

/** With fewer spam lessons, the filter hardly goes by the text. */
const ENOUGH_SPAM = 4;

export function lessonOf({ id, excerpt }: Candidate, cause: Cause): Lesson {
  const { label, grade, strong = false } = CAUSES[cause];
  return { id, excerpt, label, grade, strong };
}

/** `filter` has learnt `lessons`. */
export function judgeEach<C extends Candidate>(
  candidates: C[],
  filter: Filter,
  lessons: PackedLesson[],
  senders: Senders,
): Judged<C>[] {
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

/** Runs the test of its cause, with what else is `known`. */
export function test<C extends Candidate>(judged: Judged<C>, known: Partial<Opinion>): Weighed<C> {
  const opinion = { ...judged.opinion, ...known };
  const passes = (cause: Cause): boolean => CAUSES[cause].test?.(opinion) ?? true;
  const first = judged.candidate.cause;
  const cause = passes(first) ? first : (CAUSES[first].otherwise ?? first);
  return { ...judged, opinion, cause, passed: passes(cause) };
}
