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
const MIN_SERVICE_LENGTH = 3;

const freeMail = new Set(MORE_FREE_MAIL);
const platforms = new Set(PLATFORMS);
let services: Map<string, Service> | undefined;

/** The lists in data/ are sorted, so that loading them builds no index. */
function holds(sorted: string[], wanted: string): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? '') < wanted) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === wanted;
}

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

function indexServices(): Map<string, Service> {
  const index = new Map<string, Service>();
  for (const line of SERVICES) {
    const [name = '', domains = ''] = line.split('|');
    // "Amazon (UK)" and "Amazon" are one name to a reader.
    const plain = name.replace(/ [([].*/, '');
    const key = skeletonOf(plain).replaceAll(' ', '');
    if (key.length < MIN_SERVICE_LENGTH) continue;
    index.set(key, { name: plain, domains: [...(index.get(key)?.domains ?? []), ...domains.split(' ')] });
  }
  return index;
}

/** The service whose name is in a display name, as whole words and in any letters that look like its own. The longest name wins. */
export function serviceNamed(displayName: string): Service | undefined {
  services ??= indexServices();
  const runs = runsOf(skeletonOf(displayName), MAX_SERVICE_WORDS);
  return runs.map((run) => services?.get(run)).find(Boolean);
}
