import * as z from 'zod/mini';
import type { Format } from './json-file.ts';

/** `basis` is a digest of the lessons and the corpus that `filter` has learnt. */
export const MODEL: Format<{ basis: string; filter?: unknown }> = {
  name: 'model.json',
  version: 1,
  schema: z.object({ basis: z.string(), filter: z.optional(z.unknown()) }),
  empty: () => ({ basis: '' }),
  failIfCorrupt: false,
};
