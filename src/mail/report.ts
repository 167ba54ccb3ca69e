import { fieldOf, splitHeader } from './header.ts';
import { type Sections, sectionsOf } from './sections.ts';

const ORIGINAL = '; x-spam-type=original';

/**
 * By default SpamAssassin replaces spam with a report, and attaches the original unencoded. A filter that learnt the
 * reports in Junk would not know the spam that comes without one.
 */
export function withoutReport(sections: Sections): Sections {
  const { header, body } = sections;
  const start = fieldOf(header, 'X-Spam-Flag') === 'YES' ? body.indexOf(ORIGINAL) : -1;
  const original = start >= 0 && splitHeader(body.subarray(start)).body;
  if (!original) return sections;
  const boundary = /boundary="([^"]+)"/.exec(fieldOf(header, 'Content-Type') ?? '')?.[1];
  const end = original.indexOf(`\n--${boundary}--`);
  return sectionsOf(end < 0 ? original : original.subarray(0, end));
}
