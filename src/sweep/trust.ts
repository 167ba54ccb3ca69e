import type { Account } from '../config/account.ts';
import type { Addressed } from '../imap/mailbox.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Excerpt } from '../mail/excerpt.ts';
import { fieldOf, splitHeader } from '../mail/header.ts';
import type { Rule } from '../store/vocabulary.ts';

type Owner = { account: Account; ledger: Ledger };
type Letter = { excerpt: Excerpt; forged: boolean };

export function noteCorrespondents(ledger: Ledger, sent: Addressed[]): void {
  for (const { from, to } of sent) {
    for (const address of from) ledger.own.add(address);
    for (const address of to) ledger.trusted.add(address);
  }
}

/** Only the topmost report is the owner's server's. A sender can write any below it. */
export function failsDmarc(raw: Buffer): boolean {
  return /\bdmarc ?= ?fail/i.test(fieldOf(splitHeader(raw).header, 'Authentication-Results') ?? '');
}

/** A login without a domain is taken for the part before the `@`. */
export function isOwnAddress({ account, ledger }: Owner, address: string): boolean {
  const login = account.user.toLowerCase();
  return address === login || address.startsWith(`${login}@`) || ledger.own.has(address);
}

/** Whether `From` is worth believing. The owner's own address is the one that spammers forge most. */
export function isCredible(owner: Owner, { excerpt: { sender }, forged }: Letter): boolean {
  return sender !== '' && !forged && !isOwnAddress(owner, sender);
}

/** What the sender alone decides. The config outranks learnt trust, and an address outranks a domain. */
export function senderRule(owner: Owner, message: Letter): Extract<Rule, 'allow' | 'block' | 'trusted'> | undefined {
  const { sender } = message.excerpt;
  const credible = isCredible(owner, message);
  for (const key of [sender, sender.slice(sender.lastIndexOf('@'))]) {
    if (credible && owner.account.allow.includes(key)) return 'allow';
    if (owner.account.block.includes(key)) return 'block';
  }
  return credible && owner.ledger.trusted.has(sender) ? 'trusted' : undefined;
}
