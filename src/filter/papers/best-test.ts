/** The members' scores for one message, beside its label. */
export interface Instance {
  scores: number[];
  spam: boolean;
}

/** Asks whether one member's score is above a threshold. */
export interface Test {
  member: number;
  threshold: number;
}

const MIN_IN_BRANCH = 2;

/** The bits that it takes to send `total` labels of which `spam` are spam. */
function bits(spam: number, total: number): number {
  const part = (count: number) => (count === 0 ? 0 : -count * Math.log2(count / total));
  return part(spam) + part(total - spam);
}

/** One member's most informative threshold, halfway between two scores, and the bits that it saves. */
function bestThreshold(instances: Instance[], member: number): Test & { saving: number; ratio: number } {
  const points = instances.map(({ scores, spam }) => ({ score: scores[member] ?? 0, spam }));
  points.sort((a, b) => a.score - b.score);
  const total = points.length;
  const allSpam = points.filter(({ spam }) => spam).length;
  // A test must pay for naming its threshold (minimum description length), or noise would grow branches.
  const budget = bits(allSpam, total) - Math.log2(total);
  let best = { member, threshold: 0, saving: 0, ratio: 0 };
  let spamBelow = 0;
  for (const [index, { score, spam }] of points.entries()) {
    spamBelow += Number(spam);
    const below = index + 1;
    const next = points[below]?.score ?? score;
    if (next === score || Math.min(below, total - below) < MIN_IN_BRANCH) continue;
    const saving = budget - bits(spamBelow, below) - bits(allSpam - spamBelow, total - below);
    if (saving > best.saving)
      best = { member, threshold: (score + next) / 2, saving, ratio: saving / bits(below, total) };
  }
  return best;
}

/** The test with the highest gain ratio, as in C4.5 and ITI, or none if no test pays for itself. */
export function bestTest(instances: Instance[]): Test | undefined {
  if (instances.every(({ spam }) => spam === instances[0]?.spam)) return undefined;
  const candidates = (instances[0]?.scores ?? []).map((_, member) => bestThreshold(instances, member));
  const [best] = candidates.filter(({ saving }) => saving > 0).sort((a, b) => b.ratio - a.ratio);
  return best && { member: best.member, threshold: best.threshold };
}
