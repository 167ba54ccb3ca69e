import type { Label } from '../classifier.ts';

const SIGN: Record<Label, number> = { spam: 1, ham: -1 };
/** How far from zero a lesson's score is brought. Good mail is kept further off. */
const MARGIN: Record<Label, number> = { spam: 1.1, ham: 1.3 };
const WELL_PAST = 0.45;
const FAR_WRONG = -0.5;

/** The change that takes a score to its label's margin, or as near as `reach` allows. */
export function stepOf(score: number, label: Label, reach: number): number {
  return SIGN[label] * Math.max(0, Math.min(reach, MARGIN[label] - SIGN[label] * score));
}

/** Such a message teaches nothing, so that a busy list cannot outvote all other mail. */
export function knownWell(score: number, label: Label): boolean {
  return SIGN[label] * score >= MARGIN[label] + WELL_PAST;
}

/** Such a message may have the wrong label. */
export function contradicts(score: number, label: Label): boolean {
  return SIGN[label] * score < FAR_WRONG;
}
