import type { Origin } from '../mail/origin.ts';
import { type JsonFile, openJson } from '../store/json-file.ts';
import { SENDERS, type SendersData, sendersInLedger } from '../store/senders.ts';
import type { StateDir } from '../store/state-dir.ts';
import { canonicalAddress, registeredDomain } from './address.ts';
import { authenticate, blocksOf } from './authentication.ts';
import { History } from './history.ts';
import { Layout } from './layout.ts';
import { carriersOf, isRelayed } from './relays.ts';
import { readSent } from './sent.ts';
import { type Sender, type Standing, Standings } from './standing.ts';
import { Trust, type TrustSettings } from './trust.ts';

export type { Sender, Standing };

const NOBODY: TrustSettings = { user: '', host: '', allow: [], block: [] };

/**
 * The one place that says who a message is from, and what the owner's past says of them. A note that is made twice
 * counts once, since a sweep that was killed makes its notes again.
 */
export class Senders {
  readonly #file: Pick<JsonFile<SendersData>, 'data' | 'save'>;
  readonly #trust: Trust;
  readonly #layout: Layout;
  readonly #history: History;
  readonly #standings: Standings;
  /** Kept mail enters the history only when that is next needed, as the rest of a batch may yet teach the layout. */
  #pending: { id: string; origin: Origin; at: number }[] = [];

  private constructor(file: Pick<JsonFile<SendersData>, 'data' | 'save'>, settings: TrustSettings) {
    this.#file = file;
    this.#trust = new Trust(settings, file.data);
    this.#layout = new Layout(file.data.routes);
    this.#history = new History(file.data);
    this.#standings = new Standings(this.#history);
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
    const standing = this.#standings.of(origin, this.identify(origin), id);
    const { address, kept, relayed, own } = standing;
    const isFamiliar = kept > 0 || relayed || own || this.#trust.isTrusted(address);
    return { ...standing, namesake: isFamiliar ? undefined : this.#trust.correspondentNamed(origin.name ?? '') };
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
      const { address, credible, relayed } = sender;
      this.#standings.keep(id, origin, sender, at);
      // Sent often lacks a correspondent's name, which their own mail has.
      if (credible && !relayed && this.#trust.isTrusted(address)) this.#trust.add({ address, name: origin.name ?? '' });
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
    const sender = this.identify(origin);
    if (!sender.failed) this.#trust.remove(sender.address);
    this.#standings.junk(id, origin, sender);
  }

  /** Takes a message out of the history. Trust stays. */
  withdraw(id: string): void {
    this.#settle();
    this.#standings.withdraw(id);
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

  /** Takes back trust that was given by mistake. */
  distrust(address: string): void {
    this.#trust.remove(canonicalAddress(address));
  }

  /** Forgets that an address is trusted, is the owner's, or was junked, and says which of these it was. */
  forget(given: string): { trusted: boolean; own: boolean; junked: boolean } {
    const address = canonicalAddress(given);
    const own = this.#trust.disown(address);
    return { own, trusted: this.#trust.remove(address), junked: this.#history.pardon(address) };
  }
}
