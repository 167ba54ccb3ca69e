import * as z from 'zod/mini';
import type { Format } from './json-file.ts';

const strings = z.array(z.string());

/** Where the `Authentication-Results` fields stood in the latest message from a domain. */
const Vote = z.object({
  domain: z.string(),
  first: z.number(),
  last: z.number(),
  blocks: z.array(z.object({ hop: z.number(), id: z.string(), methods: strings })),
});
export type Vote = z.infer<typeof Vote>;

/** The votes on the mail that one server delivered. */
const Route = z.object({ name: z.string(), votes: z.array(Vote) });
export type Route = z.infer<typeof Route>;

/** A verified sender, list or forwarder whose mail the owner keeps. */
const Kept = z.object({
  key: z.string(),
  /** Digests of the ids of its latest messages, with blanks between them. */
  ids: z.string(),
  /** When its latest message came, and that one's display name, folded. */
  last: z.number(),
  name: z.string(),
});
export type Kept = z.infer<typeof Kept>;

/** A verified message that the owner junked. */
const Junked = z.object({
  id: z.string(),
  address: z.string(),
  domain: z.string(),
  name: z.string(),
  newsletter: z.boolean(),
});
export type Junked = z.infer<typeof Junked>;

const SendersData = z.object({
  /** Addresses that the owner has written to or rescued mail from, each with the name that it goes by, or none. */
  trusted: z.array(z.tuple([z.string(), z.string()])),
  /** Addresses that the owner sends from, besides the login. */
  own: strings,
  /** Addresses that are in `From` in Sent, but not yet often enough, each with digests of those messages. */
  maybeOwn: z.array(z.tuple([z.string(), strings])),
  /** Addresses that the owner has said are not theirs. */
  disowned: strings,
  /** `trusted` and `own` came from a ledger of the first format, and have not yet been checked against Sent. */
  unchecked: z.optional(z.boolean()),
  routes: z.array(Route),
  kept: z.array(Kept),
  /** Oldest first. */
  junked: z.array(Junked),
});
export type SendersData = z.infer<typeof SendersData>;

export const SENDERS: Format<SendersData> = {
  name: 'senders.json',
  version: 1,
  schema: SendersData,
  empty: () => ({ trusted: [], own: [], maybeOwn: [], disowned: [], routes: [], kept: [], junked: [] }),
  failIfCorrupt: true,
};

const FirstLedger = z.object({ version: z.literal(1), trusted: strings, own: strings });

/** What a ledger of the first format holds of senders. A damaged one is reported by whoever opens it as a ledger. */
export function sendersInLedger(text: string | undefined): z.infer<typeof FirstLedger> | undefined {
  try {
    return FirstLedger.safeParse(JSON.parse(text?.trimStart() ?? '')).data;
  } catch {
    return undefined;
  }
}
