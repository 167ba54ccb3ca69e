import { fieldOf, fieldsOf, splitHeader } from './header.ts';
import { partsOf, type Sections, sectionsOf, typeOf } from './sections.ts';

const ADDRESS = /\b\d{1,3}(?:\.\d{1,3}){3}\b|\[(?:IPv6:)?[\da-f]*:[\da-f:]*\]/gi;
const LOOPBACK = /^127\.|^\[(?:IPv6:)?::1\]/i;

/**
 * By default SpamAssassin replaces spam with a report, and attaches the original unencoded. A filter that learnt the
 * reports in Junk would not know the spam that comes without one. A sender can write the same, but cannot stop the
 * owner's server from noting above it that it came from elsewhere: a true report has never travelled.
 */
export function originalIn(report: Sections): Sections | undefined {
  const { header } = report;
  if (fieldOf(header, 'X-Spam-Flag') !== 'YES' || !fieldsOf(header, 'Received').every(isLocal)) return undefined;
  const [words, attached, ...more] = partsOf(report).map(splitHeader);
  if (!words || !attached?.body || more.length > 0 || !/^text\/plain/i.test(typeOf(words.header))) return undefined;
  if (!typeOf(attached.header).includes('; x-spam-type=original')) return undefined;
  const original = sectionsOf(attached.body);
  const delivered = fieldOf(original.header, 'Received') !== undefined;
  return delivered && fieldOf(original.header, 'From') === fieldOf(header, 'From') ? original : undefined;
}

function isLocal(received: string): boolean {
  if (!/^from /i.test(received)) return true;
  const addresses = received.match(ADDRESS);
  return addresses?.every((address) => LOOPBACK.test(address)) ?? /^from localhost | with LMTP/i.test(received);
}
