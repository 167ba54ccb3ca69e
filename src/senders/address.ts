import { createRequire } from 'node:module';
import { domainToASCII, domainToUnicode } from 'node:url';
import type * as Tldts from 'tldts';
import { remembered } from '../mail/remembered.ts';

// Required, it loads in a fifth of the time: `import` first scans all its source for exports.
const { getDomain } = createRequire(import.meta.url)('tldts') as typeof Tldts;

/** The one spelling of a host: lower case, with international names as `xn--`. */
function canonicalHost(host: string): string {
  const lower = host.toLowerCase();
  if (/^[ -~]*$/.test(lower)) return lower;
  const ascii = domainToASCII(lower);
  // IDNA also folds styled letters into plain ones. A server would not have checked the plain name's DMARC policy.
  const isSame = domainToUnicode(ascii) === lower.normalize().replace(/xn--[\w-]+/g, domainToUnicode);
  return isSame ? ascii : lower;
}

/** The one spelling of an address or an `@domain`. */
export function canonicalAddress(address: string): string {
  const hostAt = address.lastIndexOf('@') + 1;
  return address.slice(0, hostAt).toLowerCase() + canonicalHost(address.slice(hostAt));
}

/** What follows the `@`, or all of a bare host. */
export function hostOf(address: string): string {
  return canonicalHost(address.slice(address.lastIndexOf('@') + 1));
}

/**
 * The domain that somebody registered, of a host or an address: `example.co.uk` for `ann@mail.example.co.uk`, and
 * `ann.github.io` for itself. Empty for an IP address or a name without a dot.
 */
export function registeredDomain(hostOrAddress: string): string {
  return domainOfHost(hostOrAddress.slice(hostOrAddress.lastIndexOf('@') + 1));
}

const domainOfHost = remembered((written) => {
  const host = canonicalHost(written).replace(/\.$/, '');
  if (!/^[\w\P{ASCII}-]+(?:\.[\w\P{ASCII}-]+)+$/u.test(host) || /\.\d+$/.test(host)) return '';
  // A host that is a public suffix itself, such as `gov.uk`, sends mail too.
  return getDomain(host, { allowPrivateDomains: true, extractHostname: false }) ?? host;
});
