import { decode } from './decode.ts';
import type { Excerpt } from './excerpt.ts';
import { excerptOf } from './excerpt.ts';

/** Parses on the calling thread. */
export async function parseHere(raw: Buffer): Promise<Excerpt> {
  return excerptOf(await decode(raw));
}
