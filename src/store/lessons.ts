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
  'deleted-good',
  'stayed',
  'unopened',
  'past-deleted',
  'past-deleted-good',
  'past-unopened',
  'past-answered',
]);
export type Cause = z.infer<typeof Cause>;

const StoredLesson = z.object({
  id: z.string(),
  label: z.enum(['ham', 'spam']),
  grade: Grade,
  strong: z.boolean(),
  /** When it was learnt, in milliseconds, raised where needed to be later than the account's other lessons. */
  sequence: z.number(),
  /** The mailing list or sender. */
  source: z.string(),
  /** With `sketch`, it finds what a correction contradicts. */
  sender: z.optional(z.string()),
  /** Of the text, for corrections and inferred lessons. */
  sketch: z.optional(z.string()),
  /** JSON, deflated, in base64. */
  excerpt: z.string(),
});
export type StoredLesson = z.infer<typeof StoredLesson>;

/** Oldest first. */
export const LESSONS: Format<{ lessons: StoredLesson[] }> = {
  name: 'lessons.json',
  version: 2,
  schema: z.object({ lessons: z.array(StoredLesson) }),
  empty: () => ({ lessons: [] }),
  // Format 1 inferred nothing, and marked only corrections as the owner's word.
  migrate: ({ lessons }) => ({
    lessons: (lessons as StoredLesson[]).map((old, sequence) => ({
      ...old,
      grade: old.strong ? 'said' : 'seen',
      sequence,
      sender: old.source.includes('@') ? old.source : undefined,
    })),
  }),
  failIfCorrupt: true,
};

const Counts = z.object({ ham: z.number(), spam: z.number() });

/** How learning stands, as the last full sweep left it. */
export const Standing = z.object({
  lessons: Counts,
  /** The same lessons by grade. */
  grades: z.optional(z.record(Grade, Counts)),
  /** What the filter needs before it can judge. */
  missing: z.optional(z.string()),
});
export type Standing = z.infer<typeof Standing>;
