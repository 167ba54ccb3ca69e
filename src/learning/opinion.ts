// The tests that a message must pass to teach, unless the owner said what it is. docs/learning.md has them in words.
import type { Label } from '../filter/classifier.ts';
import type { Verdict } from './filter.ts';

/** What a filter that has not learnt a message thinks of it, and what else is known. Above 0 is on the side of spam. */
export interface Opinion extends Pick<Verdict, 'signals' | 'score' | 'cut'> {
  /** Its sender is trusted or allowed (`ham`), or blocked (`spam`). */
  listed?: Label;
  /** The filter knows too little spam to give any text a clearly good score. */
  unsure?: boolean;
  /** It lies where the owner does not let spam lie. */
  sorted?: boolean;
  /** The owner deleted it without opening it. */
  spurned?: boolean;
  /** The owner seldom deletes good mail. */
  choosy?: boolean;
  /** The provider often junks good mail. */
  careless?: boolean;
}

/** Scores. Most spam that is missed is over `familiar`. */
const SCORE = { familiar: -0.7, good: -0.3, doubtful: 0.1, wellKnown: 2.5 };
/** Signals, in points. Only a verified sender, or a message that is made like a real newsletter, is `vouched` for. */
const SIGNALS = { vouched: -3, favourable: -2, neutral: 0.5, confirming: 1, accusing: 1.5 };

export const isAccused = ({ signals }: Opinion): boolean => signals >= SIGNALS.accusing;
export const looksLikeSpam = ({ score, cut }: Opinion): boolean => score > cut;
export const looksGood = ({ score }: Opinion): boolean => score < SCORE.good;
export const looksFamiliar = ({ score }: Opinion): boolean => score < SCORE.familiar;

/** For what the owner is told of Junk. A first receipt is not familiar, and is the costliest mail to lose. */
export function seemsMisjunked(opinion: Opinion): boolean {
  return looksFamiliar(opinion) || (opinion.score <= -SCORE.doubtful && opinion.signals < SIGNALS.neutral);
}

/** For what the provider junked. */
export function mayBeSpam(opinion: Opinion): boolean {
  if (opinion.listed) return opinion.listed === 'spam' || looksLikeSpam(opinion);
  if (isAccused(opinion)) return opinion.score > SCORE.familiar;
  return opinion.careless ? looksLikeSpam(opinion) : opinion.score > -SCORE.doubtful;
}

/**
 * For what was read and kept. Doubtful good mail teaches most, but a missed spam that is learnt as good breeds more
 * misses. So doubtful mail passes only where spam does not lie.
 */
export function mayBeGood(opinion: Opinion): boolean {
  const { listed, sorted, unsure, score } = opinion;
  if (listed) return listed === 'ham';
  if (sorted) return !looksLikeSpam(opinion);
  return unsure ? score < SCORE.doubtful : looksGood(opinion);
}

/** For what was deleted or never opened. */
export function isClearlyGood(opinion: Opinion): boolean {
  const { listed, spurned, sorted, unsure, score, signals } = opinion;
  if (listed) return listed === 'ham';
  if (spurned) return looksGood(opinion) && signals <= SIGNALS.vouched;
  if (sorted) return !looksLikeSpam(opinion);
  return !isAccused(opinion) && score < (unsure ? SCORE.doubtful : SCORE.familiar);
}

/** For what was deleted. From an owner who deletes little else, that says nearly as much as a drag. */
export function isSuspect(opinion: Opinion): boolean {
  const { listed, sorted, spurned, choosy, score, signals } = opinion;
  if (listed === 'ham' || (sorted && !spurned)) return false;
  if (spurned && choosy) return !looksFamiliar(opinion) && signals > SIGNALS.favourable;
  // People read newsletters and delete them, and those are the good mail that looks most like spam.
  return score > SCORE.doubtful && (spurned ? signals > 0 : isAccused(opinion));
}

/** For what we moved. On its words alone, a mistake would confirm itself. What is well known adds nothing. */
export function confirmsMove(opinion: Opinion): boolean {
  const { listed, score, signals } = opinion;
  return listed !== 'ham' && looksLikeSpam(opinion) && signals > SIGNALS.confirming && score < SCORE.wellKnown;
}
