// How each signal is told. signals.ts has their weights and sentences.
import type { Makeup } from '../../mail/excerpt.ts';
import { serviceNamed } from '../../senders/domains.ts';
import { domainOf, type Facts, type Link } from './facts.ts';

type Tests<Given> = Record<string, (facts: Given) => unknown>;
type BodyFacts = Facts & { makeup: Makeup };
/** `link` is the commonest. */
type LinkFacts = BodyFacts & { link: Link };

const isSignedByItself = ({ signers, from }: Facts): boolean => signers.some(({ name }) => name === from.name);
export const isSignedByWellKnown = (f: Facts): boolean =>
  f.ownsDomain && f.from.kind === 'established' && isSignedByItself(f);
const isReply = (facts: Facts): boolean => facts.field('In-Reply-To') !== undefined;
/** A firm's mail names the firm. A name in another script cannot be compared with its domain. */
const isNameless = (f: Facts): boolean =>
  f.ownsDomain && f.from.kind === 'other' && /[a-z]{2}/.test(f.nameWords.join('')) && !f.nameAgrees;
/** Such as `ann.lee` or `a.lee` for Ann Lee. */
const isPersonal = ({ mailbox, nameWords }: Facts): boolean =>
  nameWords.includes(/^[a-z]+\.([a-z]+)$/.exec(mailbox)?.[1] ?? '');
/** To the sender's own corner of a mail service. */
const isCorner = ({ host, domain }: Link, { from }: Facts): boolean =>
  domain.kind === 'platform' && host.startsWith(`${from.label}.`);
const isHome = (link: Link, f: Facts): boolean =>
  f.ownsDomain && link.secure && (link.domain.name === f.from.name || isCorner(link, f));
const startsLikeTheLast = (address: string, index: number, all: string[]): boolean =>
  address !== all[index - 1] && address.slice(0, 2) === all[index - 1]?.slice(0, 2);
const looksRandom = (word: string): boolean => /[bcdfghj-np-tvwxz]{6}|(?:[a-z]\d+[a-z]*?){3}/.test(word);

/** As `fernflint` is by "fern & flint". */
function isSpelt(word: string, text: string, start: number): boolean {
  let spelt = 0;
  for (let at = start; at < text.length && spelt < word.length; at++) {
    if (text[at] === word[spelt]) spelt++;
    else if (!" '’&-".includes(text.charAt(at))) return false;
  }
  return spelt === word.length;
}

/** In its prose, rather than in a link or an address. */
function namesDomain({ from: { label }, excerpt: { text } }: Facts): boolean {
  const lower = label.length > 3 ? text.toLowerCase() : '';
  const start = label.slice(0, 2);
  for (let at = lower.indexOf(start); at >= 0; at = lower.indexOf(start, at + 1)) {
    if (isSpelt(label, lower, at) && !/[@./]/.test(lower.charAt(at - 1))) return true;
  }
  return false;
}

/** The name in brackets, which the receiving server looked up. The one before it is what the sender called itself. */
const RELAY = /^Received: from [^(\n]*\((?:[^\s@]+@)?([\w.-]+) ?\[/gim;

function cameFromOwnServer({ excerpt, from }: Facts): boolean {
  return [...excerpt.header.matchAll(RELAY)].some(([, host = '']) => domainOf(host).name === from.name);
}

export function borrowedName({ direct, name, from, nameAgrees }: Facts): string | undefined {
  const service = direct && from.kind !== 'established' && !nameAgrees ? serviceNamed(name) : undefined;
  return service?.domains.includes(from.name) ? undefined : service?.name;
}

function namesRecipient({ recipient, from, shown }: Facts): boolean {
  const { name, kind } = domainOf(recipient);
  return kind === 'other' && name !== '' && name !== from.name && shown.toLowerCase().includes(name);
}

function namesOtherAddress({ name, direct, from }: Facts): boolean {
  const host = /@([\w.-]+\.\w+)/.exec(name)?.[1];
  return host !== undefined && direct && from.kind !== 'established' && domainOf(host).name !== from.name;
}

/** Bulk mail counts clicks through another host, but then shows its own site. */
export function misleadingLink({ makeup, from }: Facts): Makeup['misleadingLinks'][number] | undefined {
  return makeup?.misleadingLinks.find(({ shown, host }) => {
    const [said, real] = [domainOf(shown), domainOf(host)];
    return (
      said.name !== real.name &&
      said.name !== from.name &&
      real.name !== from.name &&
      real.kind !== 'established' &&
      real.kind !== 'platform'
    );
  });
}

const repliesElsewhere = ({ replyTo, from, bounce }: Facts): boolean =>
  replyTo.kind === 'other' &&
  !replyTo.label.includes(from.label) &&
  !from.label.includes(replyTo.label) &&
  replyTo.name !== bounce.name;

const OF_ANY_MAIL = {
  'known-domain': (f) => isSignedByWellKnown(f),
  'personal-address': (f) => f.ownsDomain && isPersonal(f) && isSignedByItself(f) && !f.bulk,
  reply: (f) => isReply(f),
  'discussion-list': (f) => f.listed,
  report: (f) =>
    /^(?:mailer-daemon|post_?master)$/.test(f.mailbox) ||
    /^(?:content-type: multipart\/report|auto-submitted: auto-)/im.test(f.excerpt.header),
  'fails-dmarc': (f) => f.failsDmarc,
  'borrowed-name': (f) => borrowedName(f),
  'name-unrelated': (f) => isNameless(f) && !f.nameWords.some((word) => word.length > 2 && f.mailbox.includes(word)),
  'address-in-name': (f) => namesOtherAddress(f),
  'novel-domain': (f) => f.from.novel,
  'borrowed-domain': (f) => f.from.borrowed,
  'random-domain': (f) => f.from.kind === 'other' && looksRandom(f.from.label),
  'no-domain': (f) => f.delivered && f.direct && !f.from.name && !/daemon|postmaster/.test(f.mailbox),
  'random-mailbox': (f) => looksRandom(f.mailbox.replace(/\+.*/, '')),
  'long-mailbox': (f) => /[a-z]{25}/.test(f.mailbox),
  'numbered-mailbox': (f) => /^[^+]*\d{5}/.test(f.mailbox),
  'replies-to-free-mail': (f) => f.direct && f.replyTo.kind === 'free-mail' && !f.links.some((link) => isHome(link, f)),
  'replies-elsewhere': (f) => f.direct && repliesElsewhere(f),
  'no-recipient': (f) => f.delivered && (!f.recipient || (f.direct && f.recipient === f.excerpt.sender)),
  'no-message-id': (f) => f.delivered && !f.field('Message-ID')?.includes('@'),
  'odd-date': (f) => f.delivered && !/[+-](?:0\d|1[0-4])(?:00|30|45)|^$/.test(f.field('Date') ?? 'none'),
  urgent: (f) => /^[12]/.test(f.field('X-Priority') ?? ''),
  'styled-letters': (f) => /[\u24b6-\u24e9\u{1d400}-\u{1d7ff}\u{1f130}-\u{1f189}]/u.test(f.shown),
  'mixed-scripts': (f) =>
    /[a-z][\u0250-\u02af\u0370-\u058f]+[a-z]|[\u0400-\u04ff][a-z]{1,2}[\u0400-\u04ff]/i.test(f.shown),
  'swapped-letters': (f) => /\b[A-Za-z][a-z]*I(?!n)[a-z]{2}|\dOO/.test(f.shown),
  'split-letters': (f) => /[a-z\d][\u00ad\u200b-\u200d\u2060\ufeff]+[a-z\d]/i.test(f.shown),
  'name-symbol': (f) => /^\s*[^\p{L}\p{N}\s"'([@]/u.test(f.name),
  'name-underscores': (f) => /\p{L}_|_\p{L}/u.test(f.name) && !f.name.includes('@'),
  blanks: (f) => /\s{3}/.test(f.name) || /\S {6}/.test(f.subject),
  'false-reply': (f) => f.delivered && /^re:/i.test(f.subject) && !isReply(f),
  'names-recipient': (f) => namesRecipient(f),
  capitals: (f) => !/[\p{Ll}\p{Lo}]/u.test(f.subject) && /^(?:\P{Lu}*\p{Lu}){10}/u.test(f.subject),
  shouting: (f) => /!!|\$\$/.test(f.subject),
  millions: (f) => /\d(?:[.,]\d{3}[.,]000| ?millions?\b)/i.test(f.excerpt.text),
  'risky-file': (f) =>
    f.excerpt.attachments.some((file) =>
      /\.(?:s?html?|svg|exe|scr|js|vbs|bat|iso|img|lnk|jar|rar|ace|cab|docm|xlsm) /i.test(file),
    ),
} satisfies Tests<Facts>;

/** A list puts its own signature and fields on what it carries, and hides whether `From` is forged. */
const OF_UNLISTED_MAIL = {
  'name-agrees': (f) => f.ownsDomain && f.nameAgrees,
  'names-domain': (f) => f.ownsDomain && namesDomain(f),
  'two-signers': (f) =>
    f.signers.length > 1 && isSignedByItself(f) && f.signers.some(({ name }) => name !== f.from.name),
  unsigned: (f) => f.delivered && f.signers.length === 0,
  'unsigned-by-big-domain': (f) =>
    f.delivered && f.direct && /established|free-mail/.test(f.from.kind) && !isSignedByItself(f),
  'own-server': (f) => f.ownsDomain && f.from.kind === 'established' && !isSignedByItself(f) && cameFromOwnServer(f),
  'many-recipients': (f) => new Set(f.recipients.map((address) => address.split('@')[1])).size > 5 && !isReply(f),
  'sorted-recipients': ({ recipients }) => recipients.filter(startsLikeTheLast).length > 3,
  'nameless-bulk': (f) => isNameless(f) && f.bulk && !f.links.some((link) => isCorner(link, f)),
} satisfies Tests<Facts>;

/** Lessons of the first version do not say how their bodies were made. */
const OF_BODY = {
  'html-only': ({ makeup }) => makeup.html && !makeup.plain,
  'many-links': ({ makeup: { linkCount } }) => linkCount > 15,
  'many-images': ({ makeup: { images } }) => images > 6,
  'nothing-to-click': (f) =>
    f.delivered && !f.listed && f.makeup.linkCount + f.excerpt.attachments.length === 0 && !f.replyTo.name,
  'two-faced': ({ makeup: { plainDiffers } }) => plainDiffers,
  'hidden-text': ({ makeup: { hiddenLength, visibleLength } }) => hiddenLength > Math.max(500, visibleLength * 0.75),
  padded: ({ makeup: { padded } }) => padded,
} satisfies Tests<BodyFacts>;

const OF_LINKS = {
  'misleading-link': (f) => misleadingLink(f),
  'links-home': (f) => f.links.some((link) => isHome(link, f)),
  'only-links-home': (f) => !isNameless(f) && f.links.every((link) => isHome(link, f)),
  'nameless-links': (f) => isNameless(f) && f.makeup.html && (f.bulk || !isPersonal(f)),
  'name-as-mailbox': (f) =>
    isNameless(f) &&
    !f.listed &&
    (f.bulk || !isPersonal(f)) &&
    f.nameWords.length > 1 &&
    f.mailbox.replace(/[^a-z\d]/g, '') === f.nameWords.join(''),
  'insecure-links': ({ links }) => links.every(({ secure }) => !secure),
  'unknown-links': ({ links }) => links.every(({ domain }) => domain.kind !== 'established'),
  'foreign-links': ({ links, from, makeup: { html } }) =>
    html && links.every(({ domain }) => domain.kind === 'other' && domain.name !== from.name),
  'novel-link': (f) => f.link.domain.novel && (isNameless(f) || !isHome(f.link, f)),
  'hosted-link': (f) =>
    (f.link.domain.borrowed || (f.link.domain.kind === 'platform' && f.makeup.linkCount < 5)) && !isHome(f.link, f),
  'numeric-link': ({ links }) => links.some(({ host }) => /^[\d.]+$/.test(host)),
  'only-images': ({ makeup: { html, visibleLength, images } }) => html && visibleLength < 50 && images > 0,
} satisfies Tests<LinkFacts>;

export type SignalName = keyof (typeof OF_ANY_MAIL & typeof OF_UNLISTED_MAIL & typeof OF_BODY & typeof OF_LINKS);

export const SIGNAL_NAMES = [OF_ANY_MAIL, OF_UNLISTED_MAIL, OF_BODY, OF_LINKS].flatMap(Object.keys) as SignalName[];

/** Whether a message has a signal, or undefined if it cannot be tested for it. */
export type Sighting = boolean | undefined;

function tester<Given>(tests: Tests<Given>): (given: Given | undefined) => Sighting[] {
  const each = Object.values(tests);
  return (given) => each.map((test) => (given ? Boolean(test(given)) : undefined));
}

const [testAny, testUnlisted] = [tester(OF_ANY_MAIL), tester(OF_UNLISTED_MAIL)];
const [testBody, testLinks] = [tester(OF_BODY), tester(OF_LINKS)];

/** In the order of `SIGNAL_NAMES`. */
export function sightingsOf(facts: Facts): Sighting[] {
  const body = facts.makeup && (facts as BodyFacts);
  const [link] = facts.links;
  return testAny(facts).concat(
    testUnlisted(facts.listed ? undefined : facts),
    testBody(body),
    testLinks(body && link && { ...body, link }),
  );
}
