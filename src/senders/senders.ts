import type { Origin } from '../mail/origin.ts';
import { type JsonFile, openJson } from '../store/json-file.ts';
import { type Junked, SENDERS, type SendersData, sendersInLedger } from '../store/senders.ts';
import type { StateDir } from '../store/state-dir.ts';
import { canonicalAddress, registeredDomain } from './address.ts';
import { type Authentication, authenticate, blocksOf } from './authentication.ts';
import { isEstablished, isFreeMail, isPlatform } from './domains.ts';
import { History } from './history.ts';
import { Layout } from './layout.ts';
import { imitatedBy, type KnownDomain, knownDomain } from './look-alike.ts';
import { foldName } from './names.ts';
import { carriersOf, isRelayed, seemsCarried } from './relays.ts';
import { readSent } from './sent.ts';
import { Trust, type TrustSettings } from './trust.ts';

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
const NOBODY: TrustSettings = { user: '', host: '', allow: [], block: [] };

const domainKey = (domain: string): string => `@${domain}`;
const carrierKey = (carrier: string): string => `via ${carrier}`;

/** Who counts as one sender: a domain, an address at a free mail host, or one name and address on a platform. */
function senderKey({ address, domain }: Sender, name = ''): string {
  if (isFreeMail(domain)) return address;
  return isPlatform(domain) ? `${address} ${foldName(name).slice(0, 40)}` : domainKey(domain);
}

/** A discussion list adds `List-Unsubscribe` to what its members write. */
const isNewsletter = (origin: Origin): boolean => origin.unsubscribe === true && !origin.listPost;

/**
 * The one place that says who a message is from, and what the owner's past says of them. A note that is made twice
 * counts once, since a sweep that was killed makes its notes again.
 */
export class Senders {
  readonly #file: Pick<JsonFile<SendersData>, 'data' | 'save'>;
  readonly #trust: Trust;
  readonly #layout: Layout;
  readonly #history: History;
  /** Kept mail enters the history only when that is next needed, as the rest of a batch may yet teach the layout. */
  #pending: { id: string; origin: Origin; at: number }[] = [];
  #knownDomains: KnownDomain[] | undefined;

  private constructor(file: Pick<JsonFile<SendersData>, 'data' | 'save'>, settings: TrustSettings) {
    this.#file = file;
    this.#trust = new Trust(settings, file.data);
    this.#layout = new Layout(file.data.routes);
    this.#history = new History(file.data);
  }

  static async open(dir: StateDir, settings: TrustSettings): Promise<Senders> {
    const file = await openJson(dir, SENDERS);
    const old = file.found ? undefined : sendersInLedger(await dir.read('ledger.json'));
    if (old) {
      file.data.trusted = old.trusted.map((address) => [canonicalAddress(address), '']);
      file.data.own = old.own.map(canonicalAddress);
      file.data.unchecked = old.trusted.length + old.own.length > 0 || undefined;
    }
    return new Senders(file, settings);
  }

  /** One that is kept in memory only. */
  static empty(settings: Partial<TrustSettings> = {}): Senders {
    return new Senders({ data: SENDERS.empty(), save: async () => {} }, { ...NOBODY, ...settings });
  }

  save(): Promise<void> {
    this.#settle();
    Object.assign(this.#file.data, this.#trust.data, this.#history.data);
    return this.#file.save();
  }

  identify(origin: Origin): Sender {
    const address = canonicalAddress(origin.sender);
    const domain = address.includes('@') ? registeredDomain(address) : '';
    const blocks = blocksOf(origin);
    const ownBlocks = this.#layout.ownBlocks(origin, blocks);
    const authentication = authenticate(domain, ownBlocks, blocks[0]);
    const carriers = carriersOf(origin, authentication.passes, ownBlocks);
    const own = address !== '' && this.#trust.isOwn(address);
    const credible = address !== '' && !own && !authentication.failed;
    return { address, domain, own, credible, relayed: isRelayed(origin), carriers, ...authentication };
  }

  isOwn(address: string): boolean {
    return this.#trust.isOwn(canonicalAddress(address));
  }

  /** What the sender alone decides. The config outranks learnt trust. */
  rule(origin: Origin): 'allow' | 'block' | 'trusted' | undefined {
    const { address, credible } = this.identify(origin);
    return (
      this.#trust.listOf(address, credible) ?? (credible && this.#trust.isTrusted(address) ? 'trusted' : undefined)
    );
  }

  /** Give the `id` of a message that may have been noted, so that it does not vouch for itself. */
  standing(origin: Origin, id?: string): Standing {
    this.#settle();
    const sender = this.identify(origin);
    const { address, domain, verified, relayed } = sender;
    const isAuthor = verified && !relayed;
    const kept = isAuthor ? this.#history.keptCount(senderKey(sender, origin.name), id) : 0;
    const junked = this.#junkedLike(origin, sender, id);
    const name = foldName(origin.name ?? '');
    const isFamiliar = kept > 0 || relayed || sender.own || this.#trust.isTrusted(address);
    return {
      ...sender,
      kept,
      known: kept >= MESSAGES_TO_KNOW && kept > junked.length,
      junked: junked.length,
      established: isAuthor && junked.length === 0 && isEstablished(domain),
      junkedNewsletter: junked.some((junk) => junk.newsletter && junk.address === address && junk.name === name),
      impersonation: this.#impersonation(origin, sender),
      namesake: isFamiliar ? undefined : this.#trust.correspondentNamed(origin.name ?? ''),
    };
  }

  /** What the owner junked of this kind from this address, or from its whole domain if that changes its addresses. */
  #junkedLike(origin: Origin, { address, domain }: Sender, except?: string): Junked[] {
    const junked = this.#history
      .junkedAt(domain, except)
      .filter(({ newsletter }) => newsletter === isNewsletter(origin));
    const isShared = isFreeMail(domain) || isPlatform(domain);
    const isWholeDomain = !isShared && new Set(junked.map((junk) => junk.address)).size >= ADDRESSES_TO_JUNK_DOMAIN;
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
    if (!domain || isKept(domainKey(domain)) || [isEstablished, isFreeMail, isPlatform].some((is) => is(domain)))
      return;
    this.#knownDomains ??= this.#history
      .keptAtLeast(MESSAGES_TO_KNOW)
      .flatMap(({ key, name }) => (key.startsWith('@') ? knownDomain(key.slice(1), name) : []));
    const imitated = imitatedBy(sender.address, origin.name ?? '', this.#knownDomains);
    // A firm may sign the mail of its second domain with its first.
    const isVouchedFor = passes.some((name) => registeredDomain(name) === imitated);
    return imitated && !isVouchedFor ? { kind: 'look-alike', domain: imitated } : undefined;
  }

  /** Any mail that was delivered to the inbox. `at` is when the server got it, here and below. */
  noteReceived(origin: Origin, at: number): void {
    if (!this.isOwn(origin.sender)) this.#layout.vote(origin, blocksOf(origin), at, false);
  }

  /** Good mail that the owner keeps. */
  noteKept(id: string, origin: Origin, at: number): void {
    // What the owner wrote passed no check on its way into the mailbox.
    if (this.isOwn(origin.sender)) return;
    this.#layout.vote(origin, blocksOf(origin), at, true);
    this.#pending.push({ id, origin, at });
  }

  #settle(): void {
    for (const { id, origin, at } of this.#pending.splice(0)) {
      const sender = this.identify(origin);
      const { address, domain, verified, relayed, carriers } = sender;
      const keys = !verified || seemsCarried(origin) ? carriers.map(carrierKey) : [];
      if (verified && relayed) keys.push(carrierKey(isPlatform(domain) ? `${origin.listId} at ${domain}` : domain));
      else if (verified) keys.push(senderKey(sender, origin.name), ...(isFreeMail(domain) ? [] : [domainKey(domain)]));
      this.#history.keep(id, keys, at, relayed ? '' : foldName(origin.name ?? ''));
      if (sender.credible && !relayed && this.#trust.isTrusted(address)) {
        this.#trust.add({ address, name: origin.name ?? '' });
      }
      this.#knownDomains = undefined;
    }
  }

  /** The owner took it out of Junk. With `trust`, that was into the inbox, and its sender is trusted from now on. */
  noteRescued(id: string, origin: Origin, at: number, { trust }: { trust: boolean }): void {
    this.noteKept(id, origin, at);
    const { address, credible } = this.identify(origin);
    if (!credible) return;
    this.#history.pardon(address);
    if (trust) this.#trust.add({ address, name: origin.name ?? '' });
  }

  /** The owner said that it is spam. A forgery costs the real sender nothing. */
  noteJunked(id: string, origin: Origin): void {
    this.withdraw(id);
    const { address, domain, failed, verified, relayed } = this.identify(origin);
    if (!failed) this.#trust.remove(address);
    if (!verified || relayed) return;
    this.#history.junk(id, { address, domain, name: foldName(origin.name ?? ''), newsletter: isNewsletter(origin) });
  }

  /** Takes a message out of the history. Trust stays. */
  withdraw(id: string): void {
    this.#settle();
    this.#history.withdraw(id);
    this.#knownDomains = undefined;
  }

  /** A message in Sent, by its header as `splitHeader` gives it. */
  noteSent(header: string): void {
    this.#trust.noteSent(readSent(header));
  }

  /** Whether trust and own addresses come from the first format, and wait for `mend`. */
  get needsMending(): boolean {
    return this.#file.data.unchecked === true;
  }

  /** Takes the headers of the mail in Sent, and the addresses whose mail the owner has rescued. */
  mend(sent: string[], rescued: string[]): void {
    this.#trust.mend(sent.map(readSent), rescued.map(canonicalAddress));
    this.#file.data.unchecked = undefined;
  }

  /** Forgets that an address is trusted, is the owner's, or was junked, and says which of these it was. */
  forget(given: string): { trusted: boolean; own: boolean; junked: boolean } {
    const address = canonicalAddress(given);
    const own = this.#trust.disown(address);
    return { own, trusted: this.#trust.remove(address), junked: this.#history.pardon(address) };
  }
}
