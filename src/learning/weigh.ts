import type { Senders } from '../senders/senders.ts';
import { type Candidate, type Judged, judgeEach, test, type Weighed } from './candidate.ts';
import { isPast } from './causes.ts';
import { crossValidate } from './cross-validation.ts';
import { looksFamiliar } from './opinion.ts';
import type { Training } from './training.ts';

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

/** An owner is choosy who keeps this much good mail, and deletes no more than this share of as much. */
const CHOOSY = { kept: 20, share: 0.1 };

/** New mail is tested by what its owner is seen to do. */
function testNew<C extends Candidate>(all: Judged<C>[], conduct: Conduct): Weighed<C>[] {
  const deletedNow = all.filter(({ candidate, opinion }) => candidate.cause === 'deleted' && looksFamiliar(opinion));
  const choosy = conduct.kept >= CHOOSY.kept && conduct.deletedGood + deletedNow.length <= CHOOSY.share * conduct.kept;
  const removesSpam = conduct.removed > conduct.refused;
  return all.map((one) => test(one, { choosy, sorted: removesSpam && one.candidate.role !== 'trash' }));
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
  return testNew(judgeEach(candidates, filter, await training.packedLessons(), senders), conduct);
}
