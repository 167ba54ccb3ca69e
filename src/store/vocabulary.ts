import * as z from 'zod/mini';

/** What a folder is to a sweep. `swept` is the inbox and the account's `sweepFolders`; `spam` is its `spamFolders`. */
export const Role = z.enum(['swept', 'junk', 'ordinary', 'sent', 'trash', 'spam']);
export type Role = z.infer<typeof Role>;

/** What decided whether a message was moved. */
export const Rule = z.enum([
  'score',
  'block',
  'impersonation',
  'junked-newsletter',
  'established',
  'allow',
  'trusted',
  'pinned',
  'read',
  'flagged',
  'answered',
  'too-old',
  'not-junk',
  'learning',
  'braked',
]);
export type Rule = z.infer<typeof Rule>;

/** What is shown of a judged message, and why it went as it did. */
export const Judgement = z.object({
  sender: z.string(),
  /** The sender's display name. */
  name: z.optional(z.string()),
  subject: z.string(),
  folder: z.string(),
  rule: Rule,
  score: z.optional(z.number()),
  cut: z.optional(z.number()),
});
export type Judgement = z.infer<typeof Judgement>;

/**
 * How a message was found. An `arrival` has a new UID, so the owner or the server has just put it there. A `rescan`
 * (a first sweep, a UIDVALIDITY reset) and a `backlog` search say where it is, but not when it got there.
 */
const Finding = z.enum(['arrival', 'rescan', 'backlog']);
export type Finding = z.infer<typeof Finding>;

/** How far a folder has been seen. */
export const Cursor = z.object({
  folder: z.string(),
  role: Role,
  validity: z.string(),
  next: z.number(),
  /** How many UIDs below `next` were not in use. It rises when mail leaves. */
  removed: z.optional(z.number()),
  /** It counts as Trash because Junk was emptied into it. */
  bin: z.optional(z.boolean()),
  /** In Junk: the UIDs below each `next` had been seen by `at`. Oldest first, one a day. */
  ages: z.optional(z.array(z.object({ next: z.number(), at: z.number() }))),
  /** UIDs past `next` that are our own moves, and have been confirmed. */
  ours: z.optional(z.array(z.number())),
  /** Messages that the server could not deliver. */
  retry: z.optional(z.array(z.object({ uid: z.number(), finding: Finding, failures: z.number() }))),
});
export type Cursor = z.infer<typeof Cursor>;
