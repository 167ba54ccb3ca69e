import * as z from 'zod/mini';
import type { Account } from '../config/account.ts';
import type { Format } from '../store/json-file.ts';
import { Cause } from '../store/lessons.ts';
import { Cursor, Judgement } from '../store/vocabulary.ts';

const flag = z.optional(z.boolean());

const Place = z.object({
  folder: z.string(),
  /** 0 means that the message is no longer known to be there. */
  uid: z.number(),
  /** The UIDs of identical copies in the same folder. */
  copies: z.optional(z.readonly(z.array(z.number()))),
});
export type Place = Readonly<z.infer<typeof Place>>;

/** A rescue that counts once the copy at this place is gone. */
const Rescue = z.object({
  ...Place.shape,
  cause: z.enum(['rescued', 'filed']),
  waited: flag,
  /** It came after that copy was seen to be gone. */
  late: flag,
  /** It came with another date, or without our keyword. */
  altered: flag,
});
export type Rescue = Readonly<z.infer<typeof Rescue>>;

/** A move out of Junk that the account's settings ask for. */
const Chore = z.enum(['rescueJunk', 'expiry']);
export type Chore = z.infer<typeof Chore>;

/** A move that the owner asked us to make, by a wish or as a `chore`. */
const Errand = z.object({
  to: z.string(),
  cause: z.optional(z.enum(['dragged', 'rescued'])),
  chore: z.optional(Chore),
});
export type Errand = Readonly<z.infer<typeof Errand>>;

/** A known message, and the work that is still owed to it. Owed work is how a killed sweep is resumed. */
const Entry = z.object({
  id: z.string(),
  ...Place.shape,
  side: z.enum(['kept', 'moving', 'junk']),
  /** INTERNALDATE. */
  received: z.number(),
  /** When it last arrived anywhere. */
  seen: z.number(),
  /** When it was found to be in Trash, or gone. */
  left: z.optional(z.number()),
  /** When it came back after it had left Junk in that way. */
  returned: z.optional(z.number()),
  /** Where it arrived as well. On Gmail that is All Mail, where it stays without a new arrival when it is archived. */
  twin: z.optional(Place),
  /** Never moved or pruned. */
  pinned: flag,
  /** Being kept teaches nothing, even if it has no lesson. */
  taught: flag,
  /** The last evidence about it that was tested, whether or not that taught. */
  weighed: z.optional(Cause),
  /** The provider junked it, and it does not look like spam. */
  looksGood: flag,
  /** We moved it to Junk for its score. */
  movedByUs: flag,
  /** A verdict is owed: `due` at once, `held` when the account can judge. */
  verdict: z.optional(z.enum(['due', 'held'])),
  /** Why it is `moving`, for the history once it has arrived. */
  judgement: z.optional(Judgement),
  /** A lesson is owed, or the dropping of one. */
  lesson: z.optional(z.union([Cause, z.literal('drop')])),
  rescue: z.optional(Rescue),
  errand: z.optional(Errand),
  /** The chore that brought it here. */
  chore: z.optional(Chore),
  /** This chore leaves it alone. What does not expire is not rescued either. */
  spared: z.optional(Chore),
  /** The original of a copy that we have seen arrive, and whether the owner asked for that move. */
  leftover: z.optional(z.object({ ...Place.shape, asked: flag })),
  /** It has been seen to come out of Junk, so it carries our keyword wherever it goes. */
  rescued: flag,
  /** It had our keyword when it arrived in Junk. */
  marked: flag,
  /** Our keyword is owed. */
  unmarked: flag,
  /** Attempts at the owed work that the server let down. */
  failures: z.optional(z.number()),
});
type Stored = z.infer<typeof Entry>;
/** Only `transitions.ts` changes one. */
export type Entry = { readonly [Field in keyof Stored]: Readonly<Stored[Field]> };

/** A check of the filter against the owner: good mail that it scored, or a move that it made. */
const Trial = z.object({ id: z.string(), at: z.number(), failed: z.boolean(), sender: z.optional(z.string()) });
export type Trial = z.infer<typeof Trial>;

const Digests = z.object({
  /** When the last one was delivered. */
  at: z.optional(z.number()),
  /** The identities of the latest, oldest first. */
  ids: z.array(z.string()),
  /** The last of those was made `at` this time and may not have arrived. The inbox then ended at `next`. */
  sending: z.optional(z.object({ at: z.number(), validity: z.string(), next: z.number() })),
});

const LedgerData = z.object({
  /** Whose mailbox this describes. Absent until the first sweep. */
  mailbox: z.optional(z.object({ host: z.string(), user: z.string() })),
  /** Saved in one write with the entries that they produced. */
  cursors: z.array(Cursor),
  /** The last sweep found that something had passed through Junk unseen. */
  junkGap: flag,
  /** As `removed` in a cursor, for the folders that have none. */
  unwatched: z.optional(z.array(z.object({ folder: z.string(), removed: z.number() }))),
  /** The key of the last wish that a sweep has taken up. */
  lastWish: z.optional(z.string()),
  digests: z.optional(Digests),
  entries: z.array(Entry),
  trials: z.object({ good: z.array(Trial), moves: z.array(Trial) }),
});
export type LedgerData = z.infer<typeof LedgerData>;

export const LEDGER: Format<LedgerData> = {
  name: 'ledger.json',
  // Format 1 differs in holding trusted and own addresses, which `Senders` takes over.
  version: 2,
  schema: LedgerData,
  empty: () => ({ cursors: [], entries: [], trials: { good: [], moves: [] } }),
  failIfCorrupt: true,
  lastResort: 'delete it: the lessons are kept, and the next sweep is a first sweep',
};

export function describes({ mailbox }: Pick<LedgerData, 'mailbox'>, { host, user }: Account): boolean {
  return mailbox?.host === host && mailbox.user.toLowerCase() === user.toLowerCase();
}

export const uidsAt = ({ uid, copies = [] }: Place): number[] => [uid, ...copies];

export const isUnderWay = (entry: Entry): boolean => entry.side === 'moving' || entry.errand !== undefined;
