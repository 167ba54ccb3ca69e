import * as z from 'zod/mini';
import type { Format } from './json-file.ts';

/** How sure a lesson is: the owner said it, it was seen in the mailbox, or it was inferred from our own verdict. */
export const Grade = z.enum(['said', 'seen', 'inferred']);
export type Grade = z.infer<typeof Grade>;

/** Why a lesson is learnt. */
export const Cause = z.enum([
  'dragged',
  'in-junk',
  'past-spam',
  'trained-spam',
  'rescued',
  'filed',
  'answered',
  'flagged',
  'read',
  'past-ham',
  'trained-ham',
  'spam-folder',
  'deleted',
]);
export type Cause = z.infer<typeof Cause>;

const StoredLesson = z.object({
  id: z.string(),
  label: z.enum(['ham', 'spam']),
  strong: z.boolean(),
  /** The mailing list or sender. */
  source: z.string(),
  /** JSON, deflated, in base64. */
  excerpt: z.string(),
});
export type StoredLesson = z.infer<typeof StoredLesson>;

/** Oldest first. */
export const LESSONS: Format<{ lessons: StoredLesson[] }> = {
  name: 'lessons.json',
  version: 1,
  schema: z.object({ lessons: z.array(StoredLesson) }),
  empty: () => ({ lessons: [] }),
  failIfCorrupt: true,
};
