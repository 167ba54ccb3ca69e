/** Yahoo allows 1,000 messages a command, and RFC 7162 asks for lines under 8,192 bytes. */
export const BATCH = 500;

export function batchesOf(uids: number[]): number[][] {
  const sorted = uids.toSorted((a, b) => a - b);
  const batches: number[][] = [];
  for (let start = 0; start < sorted.length; start += BATCH) batches.push(sorted.slice(start, start + BATCH));
  return batches;
}

/** Ascending UIDs as a sequence set, such as `1:3,7`. */
export function setOf(uids: number[]): string {
  return uids
    .map((uid, index) => {
      const startsRun = uids[index - 1] !== uid - 1;
      const endsRun = uids[index + 1] !== uid + 1;
      if (startsRun) return `${index > 0 ? ',' : ''}${uid}`;
      return endsRun ? `:${uid}` : '';
    })
    .join('');
}
