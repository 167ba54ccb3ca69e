import type { Origin } from '../mail/origin.ts';
import type { Junked } from '../store/senders.ts';
import { registeredDomain } from './address.ts';
import type { Authentication } from './authentication.ts';
import { isEstablished, isFreeMail, isPlatform, isShared } from './domains.ts';
import type { History } from './history.ts';
import { imitatedBy, type KnownDomain, knownDomain } from './look-alike.ts';
import { foldName } from './names.ts';
import { seemsCarried } from './relays.ts';

/** Who a message is from, and how sure that is. */
export interface Sender extends Authentication {
  /** In its one spelling, or empty. */
  address: string;
  /** The registered domain, or empty. */
  domain: string;
  /** The address is one of the owner's. */
  own: boolean;
  /** `From` is worth believing: it did not fail, and it is not the owner's, which spammers forge most. */
  credible: boolean;
  /** The address is a list's or a service's, and the words are somebody else's. */
  relayed: boolean;
  /** The lists and forwarders, or sending services, that it is verified to have come through. */
  carriers: string[];
}

/** What the owner's past says of a sender. */
export interface Standing extends Sender {
  /** Verified messages that the owner has kept from this sender, up to `MAX_KEPT_COUNT`. It is 0 unless verified. */
  kept: number;
  /** Enough were kept for the sender to be known, and more than were junked. */
  known: boolean;
  /** Verified messages from this sender that the owner has junked. Newsletters and other mail count apart. */
  junked: number;
  /** Verified, at an established domain, in its own words, and not junked by the owner. */
  established: boolean;
  /** The owner junked an issue of this newsletter. */
  junkedNewsletter: boolean;
  /** It fails DMARC in the name of a known domain, or comes from a look-alike of one. */
  impersonation?: { kind: 'forged' | 'look-alike'; domain: string };
  /** The address of the correspondent whose name this stranger uses. */
  namesake?: string;
}

const MESSAGES_TO_KNOW = 3;
const ADDRESSES_TO_JUNK_DOMAIN = 3;

const domainKey = (domain: string): string => `@${domain}`;
const carrierKey = (carrier: string): string => `via ${carrier}`;

/** Who counts as one sender: a domain, an address at a free mail host, or one name and address on a platform. */
function senderKey({ address, domain }: Sender, name = ''): string {
  if (isFreeMail(domain)) return address;
  return isPlatform(domain) ? `${address} ${foldName(name).slice(0, 40)}` : domainKey(domain);
}

/** A discussion list adds `List-Unsubscribe` to what its members write. */
const isNewsletter = (origin: Origin): boolean => origin.unsubscribe === true && !origin.listPost;

/** Enters messages in the history under their senders, and reads a sender's standing from it. */
export class Standings {
  readonly #history: History;
  #knownDomains: KnownDomain[] | undefined;

  constructor(history: History) {
    this.#history = history;
  }

  keep(id: string, origin: Origin, sender: Sender, at: number): void {
    const { domain, verified, relayed, carriers } = sender;
    // A verified newsletter names a list too, but what carried it is only its sender's mail service.
    const isCarried = !verified || seemsCarried({ ...origin, listId: '' });
    const keys = isCarried ? carriers.map(carrierKey) : [];
    if (verified && relayed) keys.push(carrierKey(isPlatform(domain) ? `${origin.listId} at ${domain}` : domain));
    else if (verified) keys.push(senderKey(sender, origin.name), ...(isFreeMail(domain) ? [] : [domainKey(domain)]));
    this.#history.keep(id, keys, at, relayed ? '' : foldName(origin.name ?? ''));
    this.#knownDomains = undefined;
  }

  junk(id: string, origin: Origin, { address, domain, verified, relayed }: Sender): void {
    if (!verified || relayed) return;
    this.#history.junk(id, { address, domain, name: foldName(origin.name ?? ''), newsletter: isNewsletter(origin) });
  }

  withdraw(id: string): void {
    this.#history.withdraw(id);
    this.#knownDomains = undefined;
  }

  of(origin: Origin, sender: Sender, except?: string): Standing {
    const { address, domain, verified, relayed } = sender;
    const isAuthor = verified && !relayed;
    const kept = isAuthor ? this.#history.keptCount(senderKey(sender, origin.name), except) : 0;
    const junked = this.#junkedLike(origin, sender, except);
    const name = foldName(origin.name ?? '');
    return {
      ...sender,
      kept,
      known: kept >= MESSAGES_TO_KNOW && kept > junked.length,
      junked: junked.length,
      established: isAuthor && junked.length === 0 && isEstablished(domain),
      junkedNewsletter: junked.some((junk) => junk.newsletter && junk.address === address && junk.name === name),
      impersonation: this.#impersonation(origin, sender),
    };
  }

  /** What the owner junked of this kind from this address, or from its whole domain if that changes its addresses. */
  #junkedLike(origin: Origin, { address, domain }: Sender, except?: string): Junked[] {
    const junked = this.#history
      .junkedAt(domain, except)
      .filter(({ newsletter }) => newsletter === isNewsletter(origin));
    const isWholeDomain =
      !isShared(domain) && new Set(junked.map((junk) => junk.address)).size >= ADDRESSES_TO_JUNK_DOMAIN;
    return junked.filter((junk) => isWholeDomain || junk.address === address);
  }

  #impersonation(origin: Origin, sender: Sender): Standing['impersonation'] {
    const { domain, failed, passes, carriers } = sender;
    const isKept = (key: string): boolean => this.#history.keptCount(key) > 0;
    if (failed && this.#history.keptCount(domainKey(domain)) >= MESSAGES_TO_KNOW) {
      const isCarried = carriers.some(
        (carrier) => isKept(carrierKey(carrier)) || (seemsCarried(origin) && isKept(domainKey(carrier))),
      );
      return isCarried ? undefined : { kind: 'forged', domain };
    }
    if (!domain || isKept(domainKey(domain)) || isEstablished(domain) || isShared(domain)) return undefined;
    this.#knownDomains ??= this.#history
      .keptAtLeast(MESSAGES_TO_KNOW)
      .flatMap(({ key, name }) => (key.startsWith('@') ? knownDomain(key.slice(1), name) : []));
    const imitated = imitatedBy(sender.address, origin.name ?? '', this.#knownDomains);
    // A firm may sign the mail of its second domain with its first.
    const isVouchedFor = passes.some((name) => registeredDomain(name) === imitated);
    return imitated && !isVouchedFor ? { kind: 'look-alike', domain: imitated } : undefined;
  }
}
