// The tests that a message must pass to teach, unless the owner said what it is. docs/learning.md has them in words.
import type { Label } from '../filter/classifier.ts';
import type { Verdict } from './filter.ts';

/** What is thought of a message by a filter that has not learnt it. A score above 0 is on the side of spam. */
export interface Opinion extends Pick<Verdict, 'text' | 'signals' | 'score' | 'cut'> {
  /** Its sender is trusted or allowed (`ham`), or blocked (`spam`). */
  listed?: Label;
  /** The filter has lessons of both labels. Without them, no text scores as clearly good. */
  informed?: boolean;
}

export function mayBeSpam({ listed, score, cut }: Opinion): boolean {
  return listed === 'spam' || score >= (listed ? cut : -0.1);
}

export function mayBeGood({ listed, score, informed }: Opinion): boolean {
  return listed ? listed === 'ham' : score < (informed === false ? 0.2 : -0.2);
}

export function isClearlyGood({ listed, score, signals, informed }: Opinion): boolean {
  return listed ? listed === 'ham' : score < (informed === false ? 0 : -0.3) && signals < 1;
}

export function isSuspect({ listed, score, signals }: Opinion): boolean {
  return listed !== 'ham' && score > 0.1 && signals > 0;
}

export function stillTeaches({ listed, score, signals }: Opinion): boolean {
  return listed !== 'ham' && signals > -1 && score > 0 && score < 2.5;
}

export const looksLikeSpam = ({ score, cut }: Opinion): boolean => score > cut;
export const looksGood = ({ score }: Opinion): boolean => score < -0.3;
