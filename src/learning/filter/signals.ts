// Every signal, with its starting weight and its sentence. A weight above 0 is for spam. See docs/classifier.md.
import type { Makeup } from '../../mail/excerpt.ts';
import { serviceNamed } from '../../senders/domains.ts';
import { domainOf, type Facts, type Link } from './facts.ts';

/** A test gives the sentence if the message has the signal. */
type Rows<Given> = Record<string, [weight: number, test: (facts: Given) => string | false | undefined]>;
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
/** To the sender's domain, or to their corner of a mail service's. */
const isHome = ({ host, domain, secure }: Link, { ownsDomain, from }: Facts): boolean =>
  ownsDomain &&
  secure &&
  (domain.name === from.name || (domain.kind === 'platform' && host.startsWith(`${from.label}.`)));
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

function borrowedName({ direct, name, from, nameAgrees }: Facts): string | undefined {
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
function misleadingLink({ makeup, from }: BodyFacts): Makeup['misleadingLinks'][number] | undefined {
  return makeup.misleadingLinks.find(({ shown, host }) => {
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

const OF_ANY_MAIL: Rows<Facts> = {
  'known-domain': [
    -1,
    (f) => isSignedByWellKnown(f) && `It has a signature in the name of ${f.from.name}, which is well known`,
  ],
  'personal-address': [
    -0.7,
    (f) =>
      f.ownsDomain &&
      isPersonal(f) &&
      isSignedByItself(f) &&
      !f.bulk &&
      `It is from a person's own address at ${f.from.name}`,
  ],
  reply: [-1, (f) => isReply(f) && 'It is a reply to another message'],
  'discussion-list': [-2.5, (f) => f.listed && 'It came through a discussion list'],
  report: [
    -1.5,
    (f) =>
      (/^(?:mailer-daemon|post_?master)$/.test(f.mailbox) ||
        /^(?:content-type: multipart\/report|auto-submitted: auto-)/im.test(f.excerpt.header)) &&
      'It is an automatic notice',
  ],

  'fails-dmarc': [
    2,
    (f) => f.failsDmarc && `It claims to be from ${f.from.name}, but failed that domain's check (DMARC)`,
  ],
  'borrowed-name': [
    1.5,
    (f) =>
      borrowedName(f) && `The name says ${borrowedName(f)}, but it was sent from ${f.from.name || 'no real domain'}`,
  ],
  'name-unrelated': [
    0.7,
    (f) =>
      isNameless(f) &&
      !f.nameWords.some((word) => word.length > 2 && f.mailbox.includes(word)) &&
      'The name has nothing in common with the address',
  ],
  'address-in-name': [1, (f) => namesOtherAddress(f) && 'The name shows an address that it was not sent from'],
  'novel-domain': [1.5, (f) => f.from.novel && `${f.from.name} has an ending that throwaway domains often have`],
  'borrowed-domain': [1.5, (f) => f.from.borrowed && "It was sent from a free name under somebody else's domain"],
  'random-domain': [
    1,
    (f) => f.from.kind === 'other' && looksRandom(f.from.label) && `${f.from.name} looks like random letters`,
  ],
  'no-domain': [
    1.5,
    (f) =>
      f.delivered &&
      f.direct &&
      !f.from.name &&
      !/daemon|postmaster/.test(f.mailbox) &&
      'The sender has no real address',
  ],
  'random-mailbox': [1, (f) => looksRandom(f.mailbox.replace(/\+.*/, '')) && 'The address looks like random letters'],
  'long-mailbox': [1.5, (f) => /[a-z]{25}/.test(f.mailbox) && 'The address is a long run of letters'],
  'numbered-mailbox': [0.5, (f) => /^[^+]*\d{5}/.test(f.mailbox) && 'The address has a long number in it'],
  'replies-to-free-mail': [
    1,
    (f) =>
      f.direct &&
      f.replyTo.kind === 'free-mail' &&
      !f.links.some((link) => isHome(link, f)) &&
      `Replies go to another address, at ${f.replyTo.name}`,
  ],
  'replies-elsewhere': [
    0.5,
    (f) => f.direct && repliesElsewhere(f) && `Replies go to another domain, ${f.replyTo.name}`,
  ],
  'no-recipient': [
    1,
    (f) =>
      f.delivered &&
      (!f.recipient || (f.direct && f.recipient === f.excerpt.sender)) &&
      'It does not show whom it is for',
  ],
  'no-message-id': [0.5, (f) => f.delivered && !f.field('Message-ID')?.includes('@') && 'It has no proper Message-ID'],
  'odd-date': [
    0.5,
    (f) =>
      f.delivered &&
      !/[+-](?:0\d|1[0-4])(?:00|30|45)|^$/.test(f.field('Date') ?? 'none') &&
      'Its date is missing, or in no real time zone',
  ],
  urgent: [0.5, (f) => /^[12]/.test(f.field('X-Priority') ?? '') && 'It is marked as urgent'],

  'styled-letters': [
    2,
    (f) =>
      /[\u24b6-\u24e9\u{1d400}-\u{1d7ff}\u{1f130}-\u{1f189}]/u.test(f.shown) &&
      'The name or subject is in styled letters',
  ],
  'mixed-scripts': [
    2,
    (f) =>
      /[a-z][\u0250-\u02af\u0370-\u058f]+[a-z]|[\u0400-\u04ff][a-z]{1,2}[\u0400-\u04ff]/i.test(f.shown) &&
      'A word in the name or subject mixes alphabets',
  ],
  'swapped-letters': [
    1.5,
    (f) =>
      /\b[A-Za-z][a-z]*I[a-z]{2}|\dOO/.test(f.shown) &&
      'The name or subject has a capital I for an l, or an O for a zero',
  ],
  'split-letters': [
    1.5,
    (f) =>
      /[a-z\d][\u00ad\u200b-\u200d\u2060\ufeff]+[a-z\d]/i.test(f.shown) &&
      'A word in the name or subject has invisible characters in it',
  ],
  'name-symbol': [1.5, (f) => /^\s*[^\p{L}\p{N}\s"'([@]/u.test(f.name) && 'The name starts with a symbol'],
  'name-underscores': [
    1,
    (f) => /\p{L}_|_\p{L}/u.test(f.name) && !f.name.includes('@') && 'The name has underscores for blanks',
  ],
  blanks: [
    1.5,
    (f) => (/\s{3}/.test(f.name) || /\S {6}/.test(f.subject)) && 'The name or subject is padded with blanks',
  ],
  'false-reply': [
    1,
    (f) => f.delivered && /^re:/i.test(f.subject) && !isReply(f) && 'The subject says "Re:", but it answers no message',
  ],
  'names-recipient': [1, (f) => namesRecipient(f) && 'Your own domain is pasted into the name or subject'],
  capitals: [
    0.7,
    (f) =>
      !/[\p{Ll}\p{Lo}]/u.test(f.subject) && /^(?:\P{Lu}*\p{Lu}){10}/u.test(f.subject) && 'The subject is all capitals',
  ],
  shouting: [0.5, (f) => /!!|\$\$/.test(f.subject) && 'The subject has "!!" or "$$"'],
  millions: [1, (f) => /\d(?:[.,]\d{3}[.,]000| ?millions?\b)/i.test(f.excerpt.text) && 'It speaks of millions'],
  'risky-file': [
    1.5,
    (f) =>
      f.excerpt.attachments.some((file) =>
        /\.(?:s?html?|svg|exe|scr|js|vbs|bat|iso|img|lnk|jar|rar|ace|cab|docm|xlsm) /i.test(file),
      ) && 'An attachment is of a kind that can carry a program or a false sign-in page',
  ],
};

/** A list puts its own signature and fields on what it carries, and hides whether `From` is forged. */
const OF_UNLISTED_MAIL: Rows<Facts> = {
  'name-agrees': [-1, (f) => f.ownsDomain && f.nameAgrees && `The name agrees with the domain, ${f.from.name}`],
  'names-domain': [-1, (f) => f.ownsDomain && namesDomain(f) && 'The text says whose domain it comes from'],
  'two-signers': [
    -1,
    (f) =>
      f.signers.length > 1 &&
      isSignedByItself(f) &&
      f.signers.some(({ name }) => name !== f.from.name) &&
      'Both the sender and a mail service signed it',
  ],
  unsigned: [0.7, (f) => f.delivered && f.signers.length === 0 && 'It has no signature (DKIM)'],
  'unsigned-by-big-domain': [
    0.5,
    (f) =>
      f.delivered &&
      f.direct &&
      /established|free-mail/.test(f.from.kind) &&
      !isSignedByItself(f) &&
      `${f.from.name} did not sign it`,
  ],
  'nameless-bulk': [0.7, (f) => isNameless(f) && f.bulk && `It is bulk mail from ${f.from.name}, under another name`],
};

/** Lessons of the first version do not say how their bodies were made. */
const OF_BODY: Rows<BodyFacts> = {
  'html-only': [0.3, ({ makeup }) => makeup.html && !makeup.plain && 'It has no plain text'],
  'many-links': [-1, ({ makeup: { linkCount } }) => linkCount > 15 && 'It has many links, as a real newsletter does'],
  'many-images': [-0.5, ({ makeup: { images } }) => images > 6 && 'It has many images, as a real newsletter does'],
  'nothing-to-click': [
    -0.5,
    (f) =>
      f.delivered &&
      !f.listed &&
      f.makeup.linkCount + f.excerpt.attachments.length === 0 &&
      !f.replyTo.name &&
      'It has no link or attachment',
  ],
  'two-faced': [
    0.5,
    ({ makeup: { plainDiffers } }) => plainDiffers && 'Its plain text says something other than what is shown',
  ],
  'hidden-text': [
    1.5,
    ({ makeup: { hiddenLength, visibleLength } }) =>
      hiddenLength > Math.max(500, visibleLength * 0.75) && 'It hides text from the reader',
  ],
  padded: [5, ({ makeup: { padded } }) => padded && 'It is padded so that its text comes after what a filter reads'],
};

const OF_LINKS: Rows<LinkFacts> = {
  'misleading-link': [
    1.5,
    (f) => {
      const found = misleadingLink(f);
      return found && `A link shows ${found.shown}, but goes to ${found.host}`;
    },
  ],
  'links-home': [
    -0.5,
    (f) => f.links.some((link) => isHome(link, f)) && `It links to the sender's own site, ${f.from.name}`,
  ],
  'only-links-home': [
    -0.7,
    (f) => !isNameless(f) && f.links.every((link) => isHome(link, f)) && 'It links to nowhere else',
  ],
  'nameless-links': [
    0.7,
    (f) =>
      isNameless(f) &&
      f.makeup.html &&
      (f.bulk || !isPersonal(f)) &&
      `It has links, and the name does not say who ${f.from.name} is`,
  ],
  'name-as-mailbox': [
    0.5,
    (f) =>
      isNameless(f) &&
      !f.listed &&
      (f.bulk || !isPersonal(f)) &&
      f.nameWords.length > 1 &&
      f.mailbox.replace(/[^a-z\d]/g, '') === f.nameWords.join('') &&
      'The address is made from the name',
  ],
  'insecure-links': [1, ({ links }) => links.every(({ secure }) => !secure) && 'Every link is plain http'],
  'unknown-links': [
    0.5,
    ({ links }) => links.every(({ domain }) => domain.kind !== 'established') && 'No link goes to a well-known site',
  ],
  'foreign-links': [
    0.7,
    ({ links, from, makeup: { html } }) =>
      html &&
      links.every(({ domain }) => domain.kind === 'other' && domain.name !== from.name) &&
      `It links to ${links[0]?.host}, and not to the sender's site`,
  ],
  'novel-link': [
    1,
    (f) =>
      f.link.domain.novel &&
      (isNameless(f) || !isHome(f.link, f)) &&
      `It links to ${f.link.host}, with an ending that throwaway domains often have`,
  ],
  'hosted-link': [
    1,
    (f) =>
      (f.link.domain.borrowed || (f.link.domain.kind === 'platform' && f.makeup.linkCount < 5)) &&
      !isHome(f.link, f) &&
      `It links to ${f.link.host}, where anybody can put a page`,
  ],
  'numeric-link': [
    1.5,
    ({ links }) => links.some(({ host }) => /^[\d.]+$/.test(host)) && 'A link goes to a bare IP address',
  ],
  'only-images': [
    1.5,
    ({ makeup: { html, visibleLength, images } }) =>
      html && visibleLength < 50 && images > 0 && 'It is an image and a link, with hardly any text',
  ],
};

export const SIGNALS = [OF_ANY_MAIL, OF_UNLISTED_MAIL, OF_BODY, OF_LINKS].flatMap((rows) =>
  Object.entries(rows).map(([name, [weight]]) => ({ name, weight })),
);

/** A signal's sentence, false if the message does not have it, or undefined if it cannot be tested for it. */
export type Sighting = string | false | undefined;

function tester<Given>(rows: Rows<Given>): (given: Given | undefined) => Sighting[] {
  const tests = Object.values(rows).map(([, test]) => test);
  return (given) => tests.map((test) => given && (test(given) || false));
}

const [testAny, testUnlisted] = [tester(OF_ANY_MAIL), tester(OF_UNLISTED_MAIL)];
const [testBody, testLinks] = [tester(OF_BODY), tester(OF_LINKS)];

/** In the order of `SIGNALS`. */
export function signalsOf(facts: Facts): Sighting[] {
  const body = facts.makeup && (facts as BodyFacts);
  const [link] = facts.links;
  return testAny(facts).concat(
    testUnlisted(facts.listed ? undefined : facts),
    testBody(body),
    testLinks(body && link && { ...body, link }),
  );
}
