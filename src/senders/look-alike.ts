import { domainToUnicode } from 'node:url';
import leven from 'leven';
import { foldName } from './names.ts';

/** The name in a registered domain: `example` in `example.co.uk`. */
const labelOf = (domain: string): string => domainToUnicode(domain).split('.')[0] ?? '';

/** The known domain that `domain` imitates, if the display name uses that one's name too. */
export function imitatedBy(domain: string, displayName: string, known: string[]): string | undefined {
  const label = labelOf(domain);
  const words = foldName(displayName).split(' ');
  return known.find((other) => {
    const name = labelOf(other);
    return name !== label && words.includes(name) && (leven(name, label) === 1 || label.split('-').includes(name));
  });
}
