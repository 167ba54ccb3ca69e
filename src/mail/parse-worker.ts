// What a thread of the pool in parse.ts runs.
import { type Excerpt, excerptOf } from './excerpt.ts';

let last: Promise<unknown> = Promise.resolve();

/** One batch after another, so that their garbage dies young. */
export default function parseBatch(raws: Uint8Array[]): Promise<Excerpt[]> {
  const excerpts = last.then(() => Promise.all(raws.map((raw) => excerptOf(Buffer.from(raw.buffer)))));
  last = Promise.allSettled([excerpts]);
  return excerpts;
}
