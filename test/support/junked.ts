import type { LabelledMessage, ReplayMailbox } from '../../src/evaluate/owner.ts';
import { Ledger } from '../../src/ledger/ledger.ts';
import { identityOf } from '../../src/mail/identity.ts';

/** How many messages of a label the provider junked, and how many of those are listed as probably good. */
export async function junkedByProvider({ dir }: ReplayMailbox, messages: LabelledMessage[], wanted: string) {
  const { entries } = await Ledger.open(dir);
  const junked = messages
    .filter(({ label }) => label === wanted)
    .map(({ raw }) => entries.get(identityOf(raw)))
    .filter((entry) => entry?.weighed === 'in-junk');
  return { junked: junked.length, listed: junked.filter(({ looksGood }) => looksGood).length };
}
