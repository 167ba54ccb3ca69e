import * as z from 'zod/mini';
import type { Format } from './json-file.ts';

const Lesson = z.object({
  id: z.string(),
  label: z.enum(['ham', 'spam']),
  strong: z.boolean(),
  /** The mailing list or sender. */
  source: z.string(),
  /** JSON, deflated, in base64. */
  excerpt: z.string(),
});
export type Lesson = z.infer<typeof Lesson>;

/** Oldest first. */
export const LESSONS: Format<{ lessons: Lesson[] }> = {
  name: 'lessons.json',
  version: 1,
  schema: z.object({ lessons: z.array(Lesson) }),
  empty: () => ({ lessons: [] }),
  precious: true,
};
