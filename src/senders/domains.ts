// What is known of domains before any mail is seen. Each function takes a registered domain.
import ESTABLISHED from '../../data/established.json' with { type: 'json' };
import FREE_MAIL from '../../data/free-mail.json' with { type: 'json' };
import SERVICES from '../../data/services.json' with { type: 'json' };
import { runsOf, skeletonOf } from './names.ts';
import { MORE_FREE_MAIL, PLATFORMS } from './shared-hosts.ts';

export interface Service {
  name: string;
  domains: string[];
}

/** The big hosts have a domain in most countries. */
const NATIONAL_FREE_MAIL = /^(?:aol|gmx|hotmail|live|outlook|yahoo|yandex)\.(?:com?\.)?[a-z]{2}$/;
const MAX_SERVICE_WORDS = 4;

const freeMail = new Set(MORE_FREE_MAIL);
const platforms = new Set(PLATFORMS);

/** The first line that is not before `wanted`. The lists in data/ are sorted, so that loading them builds no index. */
function seek(sorted: string[], wanted: string): string {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? '') < wanted) low = middle + 1;
    else high = middle;
  }
  return sorted[low] ?? '';
}

const holds = (sorted: string[], wanted: string): boolean => wanted !== '' && seek(sorted, wanted) === wanted;

/** Anybody can have an address there. */
export function isFreeMail(domain: string): boolean {
  return freeMail.has(domain) || holds(FREE_MAIL, domain) || NATIONAL_FREE_MAIL.test(domain);
}

/** Anybody can send or publish through it. */
export function isPlatform(domain: string): boolean {
  return platforms.has(domain);
}

/** Its mail is its users', and not its own. */
export function isShared(domain: string): boolean {
  return isFreeMail(domain) || isPlatform(domain);
}

/** A well-known site, bank or service whose mail is its own. */
export function isEstablished(domain: string): boolean {
  return holds(ESTABLISHED, domain) && !isShared(domain);
}

/** The service whose name is in a display name, as whole words and in any letters that look like its own. The longest name wins. */
export function serviceNamed(displayName: string): Service | undefined {
  for (const run of runsOf(skeletonOf(displayName), MAX_SERVICE_WORDS)) {
    const line = seek(SERVICES, `${run}|`);
    if (!line.startsWith(`${run}|`)) continue;
    const [, name = '', domains = ''] = line.split('|');
    return { name, domains: domains.split(' ') };
  }
  return undefined;
}
