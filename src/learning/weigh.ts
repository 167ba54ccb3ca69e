import type { Senders } from '../senders/senders.ts';
import type { Cause } from '../store/lessons.ts';
import { type Candidate, type Judged, judgeEach, test, type Weighed } from './candidate.ts';
import { isPast } from './causes.ts';
import { crossValidate } from './cross-validation.ts';
import { looksFamiliar, type Opinion, seemsMisjunked } from './opinion.ts';
import type { Training } from './training.ts';

/** What the owner and their provider have done lately, in numbers of messages. */
export interface Conduct {
  /** Spam that was dragged to Junk or deleted. */
  removed: number;
  /** Kept mail that passed as good, and that did not. */
  kept: number;
  refused: number;
  /** Deleted mail that does not look like spam. */
  deletedGood: number;
  /** What the provider junked, and how much of that looks good. */
  junked: number;
  junkedGood: number;
}

/** An owner is choosy who keeps this much good mail, and deletes no more than this share of as much. */
const CHOOSY = { kept: 20, share: 0.1 };

/** A provider is careless that has junked this much good mail, and more than this share of all that it junked. */
const CARELESS = { good: 2, share: 0.05 };

/** New mail is tested by what its owner and provider are seen to do. */
function testNew<C extends Candidate>(all: Judged<C>[], conduct: Conduct): Weighed<C>[] {
  const now = (cause: Cause): Opinion[] => all.flatMap((it) => (it.candidate.cause === cause ? it.opinion : []));
  const deletedGood = conduct.deletedGood + now('deleted').filter(looksFamiliar).length;
  const choosy = conduct.kept >= CHOOSY.kept && deletedGood <= CHOOSY.share * conduct.kept;
  const junked = conduct.junked + now('in-junk').length;
  const junkedGood = conduct.junkedGood + now('in-junk').filter(seemsMisjunked).length;
  const careless = junkedGood >= CARELESS.good && junkedGood > CARELESS.share * junked;
  const removesSpam = conduct.removed > conduct.refused;
  return all.map((one) => test(one, { choosy, careless, sorted: removesSpam && one.candidate.role !== 'trash' }));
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
