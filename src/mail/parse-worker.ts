// What a thread of the pool in parse.ts runs.
import { type Excerpt, excerptOf } from './excerpt.ts';

export default function parseBatch(raws: Uint8Array[]): Promise<Excerpt[]> {
  return Promise.all(raws.map((raw) => excerptOf(Buffer.from(raw.buffer))));
}
