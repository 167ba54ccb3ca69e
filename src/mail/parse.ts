import type { Excerpt } from '../filter/classifier.ts';

/** Turns the start of a message into its excerpt. It never fails for what a message holds. */
export async function parseMessage(raw: Buffer): Promise<Excerpt> {
  const [{ decode }, { excerptOf }] = await Promise.all([import('./decode.ts'), import('./excerpt.ts')]);
  return excerptOf(await decode(raw));
}
