// Mail that a list or a forwarder carried. Its standing is not the author's, and it breaks the author's DMARC.
import type { Origin } from '../mail/origin.ts';
import { registeredDomain } from './address.ts';
import type { Block } from './authentication.ts';
import { isFreeMail, isShared } from './domains.ts';

/** How lists, groups and sharing services put another's name on their own address. */
const VIA = /\S[\s([]+via\s/i;
/** A bounce address that a forwarder rewrote: by the Sender Rewriting Scheme, or in Gmail's way. */
const FORWARDERS_BOUNCE = /^srs[01][=+-]|\+srs=|\+caf_=/;

/** Whether the address in `From` is a list's or a service's, and the words are somebody else's. */
export function isRelayed({ sender, name = '', listPost, listId = '', returnPath = '' }: Origin): boolean {
  if (VIA.test(name)) return true;
  const listDomains = [listId, returnPath].map(registeredDomain).filter(Boolean);
  return listPost === true && (listDomains.length === 0 || listDomains.includes(registeredDomain(sender)));
}

/** Whether the header shows a list or a forwarder. Anybody can write these signs. */
export function seemsCarried({ listId, listPost, forwarded, returnPath = '' }: Origin): boolean {
  return Boolean(listId || listPost || forwarded) || FORWARDERS_BOUNCE.test(returnPath);
}

/** Where most mail comes through a list elsewhere, that list's server is one of the owner's, and vouches for itself. */
function reportingList({ listId = '', receivedBy = '' }: Origin, own: Block[]): string[] {
  const [list, home] = [registeredDomain(listId), registeredDomain(receivedBy)];
  return list && home && list !== home && own.some(({ id }) => id === list) ? [list] : [];
}

/**
 * The lists and forwarders that a message is verified to have come through, given the names for which DKIM or SPF
 * passed and the owner's servers' blocks. Where anybody can use a domain, it is one list or one mailbox there.
 */
export function carriersOf(origin: Origin, passes: string[], own: Block[]): string[] {
  const { sender, listId } = origin;
  const carriers = [...passes, ...reportingList(origin, own)].flatMap((name) => {
    const domain = registeredDomain(name);
    if (!domain || domain === registeredDomain(sender)) return [];
    if (isFreeMail(domain) && /^[^@]/.test(name) && name.includes('@')) return name.replace(/\+.*@/, '@');
    if (isShared(domain)) return listId ? `${listId} at ${domain}` : [];
    return domain;
  });
  return [...new Set(carriers)];
}
