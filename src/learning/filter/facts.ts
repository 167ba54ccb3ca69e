import type { Excerpt, Makeup } from '../../mail/excerpt.ts';
import { fieldOf } from '../../mail/header.ts';
import { addressesIn, originOf } from '../../mail/origin.ts';
import { remembered } from '../../mail/remembered.ts';
import { registeredDomain } from '../../senders/address.ts';
import { isEstablished, isFreeMail, isPlatform } from '../../senders/domains.ts';
import { foldName } from '../../senders/names.ts';
import { isRelayed, seemsCarried } from '../../senders/relays.ts';
import { plainText, untagged } from './plain-text.ts';

export interface Domain {
  /** The registered domain, or empty for an IP address or none. */
  name: string;
  /** `example` in `example.co.uk`, without hyphens. */
  label: string;
  kind: 'established' | 'free-mail' | 'platform' | 'other';
  /** It has an ending under which names are cheap, such as `.shop`, rather than `.com` or a country's. */
  novel: boolean;
  /** It is a name under somebody else's domain, which they give to anybody. */
  borrowed: boolean;
}

export interface Link {
  host: string;
  domain: Domain;
  secure: boolean;
}

/** What signals are read from. All of it comes from the excerpt, so a lesson gives the same signals at any time. */
export interface Facts {
  excerpt: Excerpt;
  /** The display name as it was written. */
  name: string;
  nameWords: string[];
  /** Without a provider's tag. */
  subject: string;
  /** What a list of messages shows: the name and the subject. */
  shown: string;
  /** What comes before the `@`. */
  mailbox: string;
  /** The address in `From` is the author's, and not a list's or a service's. */
  direct: boolean;
  from: Domain;
  /** That domain is the sender's alone, and nothing shows that it is forged. */
  ownsDomain: boolean;
  /** The display name and the domain stand for the same. */
  nameAgrees: boolean;
  failsDmarc: boolean;
  /** It offers to unsubscribe. */
  bulk: boolean;
  /** Empty unless replies go to a third address. */
  replyTo: Domain;
  bounce: Domain;
  signers: Domain[];
  recipient: string;
  /** The first few in `To` and `Cc`. */
  recipients: string[];
  /** It came by mail, as against a file with a bare header. */
  delivered: boolean;
  /** A list carried it, and added its own fields, signature and links. */
  listed: boolean;
  makeup: Makeup | undefined;
  /** Commonest first, without a list's own. */
  links: Link[];
  field(name: string): string | undefined;
}

const ADDRESS = /(?<![\w.+-])[\w.+-]+@[\w.-]+/g;
const NOVEL = /\.(?!(?:com|org|net|gov|edu|mil|int|aero|app|bank|coop|dev)$)(?:[a-z]{3,}|cc|cf|ga|gq|ml|pw|su|tk|ws)$/;
/** Nobody can register a name there. Machines at home and in offices use them. */
const PRIVATE = /\.(?:corp|example|home|internal|invalid|lan|local|localdomain|localhost|arpa|test)$/;
const NATIONAL = /\.(?:[a-z]{2,3}|gouv|govt|admin)\.[a-z]{2}$/;

function kindOf(name: string): Domain['kind'] {
  if (isFreeMail(name)) return 'free-mail';
  if (isPlatform(name)) return 'platform';
  return isEstablished(name) ? 'established' : 'other';
}

const domainOfHost = remembered((host): Domain => {
  const name = registeredDomain(host);
  const kind = kindOf(name);
  const borrowed = name === 'onmicrosoft.com' || (/\..+\./.test(name) && !NATIONAL.test(name));
  const novel = kind === 'other' && NOVEL.test(name) && !PRIVATE.test(name);
  return { name, label: name.replace(/\..*|-/g, ''), kind, novel, borrowed };
});

export const domainOf = (hostOrAddress: string): Domain =>
  domainOfHost(hostOrAddress.slice(hostOrAddress.lastIndexOf('@') + 1));

const wordsOf = remembered((name) => foldName(plainText(name)).split(' ').filter(Boolean));

/** Words that many names and domains have. */
const GENERIC =
  /^(?:the|and|e?mail|info|team|news|services?|support|online|shop|store|customer|center|account|com|net|org)$/;

function agrees(words: string[], { label }: Domain): boolean {
  const joined = words.join('');
  const initials = words.map((word) => (word === 'the' ? '' : word[0])).join('');
  const isPart = (word: string): boolean =>
    word.length > 3 ? label.includes(word) : word.length === 3 && label.startsWith(word);
  return (
    (label.length > 2 ? joined.includes(label) : label !== '' && words.includes(label)) ||
    (label.length > 1 && initials.startsWith(label)) ||
    (initials.length > 2 && label.startsWith(initials)) ||
    words.some((word) => isPart(word) && !GENERIC.test(word))
  );
}

/** The header that a lesson of the first version kept has most of what later ones hold in fields of their own. */
export function withOrigin(excerpt: Excerpt): Excerpt {
  if (excerpt.version) return excerpt;
  const origin = originOf(excerpt.header);
  const listPost = origin.listId !== '' && /^precedence: list/im.test(excerpt.header);
  return { ...origin, listPost, recipient: addressesIn(excerpt.header, 'To')[0], ...excerpt };
}

/** A list that puts its own address in `From` moves the author's to `Reply-To`. */
function withAuthor(excerpt: Excerpt): Excerpt {
  const { listPost, name = '', replyTo, recipient } = excerpt;
  const via = listPost && replyTo && replyTo !== recipient ? name.lastIndexOf(' via ') : -1;
  return via < 0 ? excerpt : { ...excerpt, sender: replyTo as string, name: name.slice(0, via) };
}

function linksOf({ makeup, listPost, returnPath, recipient = '' }: Excerpt): Link[] {
  const list = listPost ? domainOf(returnPath || recipient).name : undefined;
  return (makeup?.links ?? []).flatMap(({ origin }) => {
    const host = origin.slice(origin.indexOf('//') + 2);
    const domain = domainOf(host);
    return domain.name === list ? [] : { host, domain, secure: origin.startsWith('https') };
  });
}

export function factsOf(stored: Excerpt): Facts {
  const excerpt = withAuthor(withOrigin(stored));
  const { sender, name = '', replyTo = '', returnPath = '', signers = [], recipient = '', header } = excerpt;
  const nameWords = wordsOf(name);
  const subject = untagged(excerpt.subject);
  const direct = sender !== '' && !isRelayed(excerpt);
  const from = domainOf(sender.includes('@') ? sender : '');
  // Only a failure is taken on the header's word: a sender who wrote it would harm nobody else.
  const failsDmarc = !seemsCarried(excerpt) && /\bdmarc ?= ?fail/i.test(excerpt.authResults?.[0]?.value ?? '');
  return {
    excerpt,
    name,
    nameWords,
    subject,
    shown: `${name}\n${subject}`,
    mailbox: sender.replace(/@[^@]*$/, ''),
    direct,
    from,
    ownsDomain: direct && !failsDmarc && from.name !== '' && (from.kind === 'other' || from.kind === 'established'),
    nameAgrees: agrees(nameWords, from),
    failsDmarc,
    bulk: excerpt.unsubscribe === true || /[Uu]nsubscribe|UNSUBSCRIBE|[Oo]pt.[Oo]ut/.test(excerpt.text),
    replyTo: domainOf(replyTo === recipient || replyTo === sender ? '' : replyTo),
    bounce: domainOf(returnPath),
    signers: signers.map(domainOf),
    recipient,
    recipients: `${fieldOf(header, 'To')} ${fieldOf(header, 'Cc')}`.toLowerCase().match(ADDRESS) ?? [],
    delivered: (excerpt.hops ?? 0) > 0,
    // Some lists show themselves only by taking the replies.
    listed: excerpt.listPost === true || (replyTo !== '' && replyTo === recipient && replyTo !== sender),
    makeup: excerpt.makeup,
    links: linksOf(excerpt),
    field: (wanted) => fieldOf(header, wanted),
  };
}

/** Whose mail counts as one sender's: a domain's, or that of one address or name where many share the domain. */
export function authorOf({ excerpt, direct, from, name }: Facts): string {
  if (!direct) return name;
  return from.kind === 'free-mail' || from.kind === 'platform' || !from.name ? excerpt.sender : from.name;
}
