import type { Facts } from './facts.ts';
import { borrowedName, misleadingLink, SIGNAL_NAMES, type SignalName } from './sightings.ts';

/** Every signal, with its starting weight and its sentence. A weight above 0 is for spam. See docs/classifier.md. */
const TABLE: Record<SignalName, [weight: number, sentence: string]> = {
  // What speaks for a message.
  'name-agrees': [-1, 'The name agrees with the domain, {domain}'],
  'names-domain': [-1, 'The text says whose domain it comes from'],
  'known-domain': [-1, 'It has a signature in the name of {domain}, which is well known'],
  'own-server': [-1.5, 'It came from a server of {domain}, which is well known'],
  'two-signers': [-1, 'Both the sender and a mail service signed it'],
  'personal-address': [-0.7, "It is from a person's own address at {domain}"],
  'links-home': [-0.5, "It links to the sender's own site, {domain}"],
  'only-links-home': [-0.7, 'It links to nowhere else'],
  'many-links': [-1, 'It has many links, as a real newsletter does'],
  'many-images': [-0.5, 'It has many images, as a real newsletter does'],
  'nothing-to-click': [-0.5, 'It has no link or attachment'],
  reply: [-1, 'It is a reply to another message'],
  'discussion-list': [-2.5, 'It came through a discussion list'],
  report: [-1.5, 'It is an automatic notice'],

  // Who sent it.
  'fails-dmarc': [2, "It claims to be from {domain}, but failed that domain's check (DMARC)"],
  unsigned: [0.7, 'It has no signature (DKIM)'],
  'unsigned-by-big-domain': [0.5, '{domain} did not sign it'],
  'borrowed-name': [1.5, 'The name says {service}, but it was sent from {domain}'],
  'name-unrelated': [0.7, 'The name has nothing in common with the address'],
  'nameless-bulk': [0.7, 'It is bulk mail from {domain}, under another name'],
  'nameless-links': [0.7, 'It has links, and the name does not say who {domain} is'],
  'name-as-mailbox': [0.5, 'The address is made from the name'],
  'address-in-name': [1, 'The name shows an address that it was not sent from'],
  'novel-domain': [1.5, '{domain} has an ending that throwaway domains often have'],
  'borrowed-domain': [1.5, "It was sent from a free name under somebody else's domain"],
  'random-domain': [1, '{domain} looks like random letters'],
  'no-domain': [1.5, 'The sender has no real address'],
  'random-mailbox': [1, 'The address looks like random letters'],
  'long-mailbox': [1.5, 'The address is a long run of letters'],
  'numbered-mailbox': [0.5, 'The address has a long number in it'],
  'replies-to-free-mail': [1, 'Replies go to another address, at {replyTo}'],
  'replies-elsewhere': [0.5, 'Replies go to another domain, {replyTo}'],

  // How it is addressed, and what a list of messages shows.
  'no-recipient': [1, 'It does not show whom it is for'],
  'many-recipients': [1.5, 'It was sent to people at many different domains'],
  'sorted-recipients': [1.5, 'Its recipients are a run of addresses from a sorted list'],
  'no-message-id': [0.5, 'It has no proper Message-ID'],
  'odd-date': [0.5, 'Its date is missing, or in no real time zone'],
  urgent: [0.5, 'It is marked as urgent'],
  'styled-letters': [2, 'The name or subject is in styled letters'],
  'mixed-scripts': [2, 'A word in the name or subject mixes alphabets'],
  'swapped-letters': [1.5, 'The name or subject has a capital I for an l, or an O for a zero'],
  'split-letters': [1.5, 'A word in the name or subject has invisible characters in it'],
  'name-symbol': [1.5, 'The name starts with a symbol'],
  'name-underscores': [1, 'The name has underscores for blanks'],
  blanks: [1.5, 'The name or subject is padded with blanks'],
  'false-reply': [1, 'The subject says "Re:", but it answers no message'],
  'names-recipient': [1, 'Your own domain is pasted into the name or subject'],
  capitals: [0.7, 'The subject is all capitals'],
  shouting: [0.5, 'The subject has "!!" or "$$"'],

  // Where it leads.
  'misleading-link': [1.5, 'A link shows {shown}, but goes to {real}'],
  'insecure-links': [1, 'Every link is plain http'],
  'unknown-links': [0.5, 'No link goes to a well-known site'],
  'foreign-links': [0.7, "It links to {link}, and not to the sender's site"],
  'novel-link': [1, 'It links to {link}, with an ending that throwaway domains often have'],
  'hosted-link': [1, 'It links to {link}, where anybody can put a page'],
  'numeric-link': [1.5, 'A link goes to a bare IP address'],

  // How its body is made.
  padded: [5, 'It is padded so that its text comes after what a filter reads'],
  'hidden-text': [1.5, 'It hides text from the reader'],
  'only-images': [1.5, 'It is an image and a link, with hardly any text'],
  'two-faced': [0.5, 'Its plain text says something other than what is shown'],
  'html-only': [0.3, 'It has no plain text'],
  'risky-file': [1.5, 'An attachment is of a kind that can carry a program or a false sign-in page'],
  millions: [1, 'It speaks of millions'],
};

const BLANKS: Record<string, (facts: Facts) => string | undefined> = {
  domain: ({ from }) => from.name || 'no real domain',
  replyTo: ({ replyTo }) => replyTo.name,
  link: ({ links }) => links[0]?.host,
  service: borrowedName,
  shown: (facts) => misleadingLink(facts)?.shown,
  real: (facts) => misleadingLink(facts)?.host,
};

/** In the order in which a message's sightings come. */
export const SIGNALS = SIGNAL_NAMES.map((name) => ({ name, weight: TABLE[name][0] }));

export function sentenceOf(name: SignalName, facts: Facts): string {
  return TABLE[name][1].replace(/\{(\w+)\}/g, (_, blank: string) => BLANKS[blank]?.(facts) ?? '');
}
