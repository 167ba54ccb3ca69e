import * as z from 'zod/mini';
import type { Format } from './json-file.ts';

/** `filter` has learnt `count` lessons, and `basis` is a digest of those and of the `pretrain` corpus. */
const SavedModel = z.object({ basis: z.string(), count: z.optional(z.number()), filter: z.optional(z.unknown()) });
export type SavedModel = z.infer<typeof SavedModel>;

export const MODEL: Format<SavedModel> = {
  name: 'model.json',
  version: 1,
  schema: SavedModel,
  empty: () => ({ basis: '' }),
  failIfCorrupt: false,
};

/** The model after the `pretrain` corpus alone, so that a rebuild need not read that again. */
export const PRETRAINED: Format<SavedModel> = { ...MODEL, name: 'pretrained.json' };
