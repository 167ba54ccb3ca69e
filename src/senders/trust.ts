import type { Account } from '../config/account.ts';
import type { SendersData } from '../store/senders.ts';
import { canonicalAddress, hostOf, registeredDomain } from './address.ts';
import { foldName, skeletonOf } from './names.ts';
import type { Mailbox, SentMessage } from './sent.ts';

export type TrustSettings = Pick<Account, 'user' | 'host' | 'allow' | 'block'>;
type TrustData = Pick<SendersData, 'trusted' | 'own' | 'maybeOwn' | 'disowned'>;

/** Some clients pass a message on with no sign of it, so a few messages in Sent do not make their author the owner. */
const MESSAGES_TO_OWN = 3;
const MAX_MAYBE_OWN = 200;

/** The address, then `@host` for its host and each domain above that. */
function listKeysOf(address: string): string[] {
  const labels = hostOf(address).split('.');
  return [address, ...labels.map((_, index) => `@${labels.slice(index).join('.')}`)];
}

/** The entries of an `allow` or `block` list that cover an address, narrowest first and as they are written there. */
export function entriesCovering(list: string[], address: string): string[] {
  return listKeysOf(canonicalAddress(address)).flatMap((key) =>
    list.filter((entry) => canonicalAddress(entry) === key),
  );
}

/** The owner's own addresses, their correspondents, and the lists in the config. Addresses are canonical. */
export class Trust {
  readonly #login: string;
  readonly #loginAddress: string;
  readonly #allow: Set<string>;
  readonly #block: Set<string>;
  /** With each correspondent's name, folded. */
  readonly #trusted: Map<string, string>;
  readonly #own: Set<string>;
  readonly #maybeOwn: Map<string, string[]>;
  readonly #disowned: Set<string>;
  #byName: Map<string, string> | undefined;

  constructor({ user, host, allow, block }: TrustSettings, data: TrustData) {
    this.#login = canonicalAddress(user);
    this.#loginAddress = user.includes('@') ? this.#login : `${this.#login}@${registeredDomain(host)}`;
    this.#allow = new Set(allow.map(canonicalAddress));
    this.#block = new Set(block.map(canonicalAddress));
    this.#trusted = new Map(data.trusted);
    this.#own = new Set(data.own);
    this.#maybeOwn = new Map(data.maybeOwn);
    this.#disowned = new Set(data.disowned);
  }

  get data(): TrustData {
    return {
      trusted: [...this.#trusted],
      own: [...this.#own],
      maybeOwn: [...this.#maybeOwn].slice(-MAX_MAYBE_OWN),
      disowned: [...this.#disowned],
    };
  }

  /** An address that the owner has put on `allow` is somebody else's, unless it is the login. */
  isOwn(address: string): boolean {
    if (address === this.#login) return true;
    const seemsOwn = address === this.#loginAddress || this.#own.has(address);
    if (!seemsOwn || this.#allow.has(address) || this.#disowned.has(address)) return false;
    // People allow their own domain too, for their colleagues.
    return (
      registeredDomain(address) === registeredDomain(this.#loginAddress) ||
      !this.#login.includes('@') ||
      this.listOf(address, true) !== 'allow'
    );
  }

  isTrusted(address: string): boolean {
    return this.#trusted.has(address);
  }

  /** The list with the narrowest entry for the address. `allow` holds only where `From` is `credible`. */
  listOf(address: string, credible: boolean): 'allow' | 'block' | undefined {
    for (const key of listKeysOf(address)) {
      if (credible && this.#allow.has(key)) return 'allow';
      if (this.#block.has(key)) return 'block';
    }
    // A dot after the domain names the same one, but a server may not have checked it as that.
    return address.endsWith('.') ? this.listOf(address.replace(/\.+$/, ''), false) : undefined;
  }

  /** The address of a correspondent who goes by this name. A first name alone is anybody's. */
  correspondentNamed(name: string): string | undefined {
    if (this.#trusted.size === 0 || !name) return undefined;
    this.#byName ??= new Map([...this.#trusted].map(([address, known]) => [skeletonOf(known), address]));
    const skeleton = skeletonOf(name);
    return skeleton.includes(' ') ? this.#byName.get(skeleton) : undefined;
  }

  add({ address, name }: Mailbox): void {
    const known = name.includes('@') ? '' : foldName(name);
    this.#trusted.set(address, this.#trusted.get(address) || known);
    this.#byName = undefined;
  }

  /** Says whether the address was trusted. */
  remove(address: string): boolean {
    this.#byName = undefined;
    return this.#trusted.delete(address);
  }

  /** Says whether the address was taken for the owner's. It is not taken for theirs again. */
  disown(address: string): boolean {
    if (address === this.#login || !this.isOwn(address)) return false;
    this.#own.delete(address);
    this.#disowned.add(address);
    return true;
  }

  noteSent(message: SentMessage): void {
    this.#noteAuthor(message);
    for (const mailbox of this.#writtenTo(message)) this.add(mailbox);
  }

  #noteAuthor({ from, passedOn, digest }: SentMessage): void {
    if (!from || passedOn || from === this.#login || this.#own.has(from) || this.#disowned.has(from)) return;
    const digests = new Set(this.#maybeOwn.get(from)).add(digest);
    this.#maybeOwn.delete(from);
    if (digests.size >= MESSAGES_TO_OWN || from.startsWith(`${this.#login}@`)) this.#own.add(from);
    else this.#maybeOwn.set(from, [...digests]);
  }

  /** Whom the owner chose to write to. Somebody else chose the recipients of a message that was only passed on. */
  #writtenTo({ from, agent, passedOn, automatic, recipients, redirectedTo }: SentMessage): Mailbox[] {
    if (automatic) return [];
    const isOwners = !passedOn || this.isOwn(from) || this.isOwn(agent) || from.startsWith(`${this.#login}@`);
    return (redirectedTo ?? (isOwners ? recipients : [])).filter(({ address }) => address !== from);
  }

  /**
   * The first version took every author in Sent for the owner and trusted every recipient. This takes back what `sent`
   * shows to be false. What it does not mention stays, and so does trust in the senders of `rescued` mail.
   */
  mend(sent: SentMessage[], rescued: string[]): void {
    for (const { from } of sent) this.#own.delete(from);
    for (const message of sent) this.#noteAuthor(message);
    const written = sent.flatMap((message) => this.#writtenTo(message));
    const earned = new Set([...rescued, ...written.map(({ address }) => address)]);
    for (const { address } of sent.flatMap(({ recipients }) => recipients)) {
      if (!earned.has(address)) this.remove(address);
    }
    // Trust that the owner has ended since is not given again.
    for (const mailbox of written) if (this.isTrusted(mailbox.address)) this.add(mailbox);
  }
}
