import dns from 'node:dns/promises';
import { domainToASCII } from 'node:url';
import { closestMatch } from 'leven';
import { codeOf } from '../base/failure.ts';
import { SECOND } from '../base/time.ts';
import type { Account } from './account.ts';
import { isLoopback } from './loopback.ts';
import { domainOf, PROVIDERS, type Provider, providerOf } from './providers.ts';

const WAIT = 2 * SECOND;
/** RFC 6186's names, with TLS from the start first (RFC 8314). */
const SERVICES = [
  ['_imaps', 'implicit'],
  ['_imap', 'starttls'],
] as const;

/** A server that a domain names in DNS. */
export interface Announced extends Pick<Account, 'host' | 'port' | 'tls'> {
  /** DNS can be forged, so a host that has nothing to do with the domain needs a person's word (RFC 6186, section 6). */
  foreign: boolean;
}

export interface Discovery {
  provider?: Provider;
  announced?: Announced;
  /** The address at a known provider that this one, which can get no mail, may be a slip for. */
  meant?: string;
}

/** Finds who serves an address: by its domain, by who receives that domain's mail, or by its SRV records. */
export async function discover(address: string): Promise<Discovery> {
  const known = providerOf({ user: address });
  const domain = domainToASCII(domainOf(address) ?? '');
  if (known || !domain) return { provider: known };
  const resolver = new dns.Resolver({ timeout: WAIT, tries: 1 });
  resolver.setServers(dns.getServers());
  const exchangers = await exchangersOf(domain, resolver);
  // Only the preferred exchanger counts: a backup may be anyone's.
  const provider = PROVIDERS.find((it) => it.exchangers.some((ending) => isWithin(exchangers?.[0] ?? '', ending)));
  if (provider) return { provider };
  const announced = await announcedBy(domain, resolver);
  return { announced, meant: !announced && exchangers?.length === 0 ? likelyMeant(address) : undefined };
}

function isWithin(host: string, domain: string): boolean {
  return `.${host}`.endsWith(`.${domain}`);
}

/** The preferred one first. None if the domain takes no mail, and `undefined` if DNS does not say. */
async function exchangersOf(domain: string, resolver: dns.Resolver): Promise<string[] | undefined> {
  try {
    const records = (await resolver.resolveMx(domain)).sort((a, b) => a.priority - b.priority);
    return records.map(({ exchange }) => exchange.toLowerCase()).filter(Boolean);
  } catch (error) {
    return codeOf(error) === dns.NOTFOUND || codeOf(error) === dns.NODATA ? [] : undefined;
  }
}

async function announcedBy(domain: string, resolver: dns.Resolver): Promise<Announced | undefined> {
  const answers = SERVICES.map(async ([service, tls]) => {
    const records = await resolver.resolveSrv(`${service}._tcp.${domain}`).catch(() => []);
    // An empty name says that there is no such service.
    const usable = records.filter(({ name, port }) => port > 0 && /^\w[\w.-]*$/.test(name));
    const [best] = usable.sort((a, b) => a.priority - b.priority || b.weight - a.weight);
    return best && { host: best.name.toLowerCase(), port: best.port, tls };
  });
  const server = (await Promise.all(answers)).find(Boolean);
  if (!server) return undefined;
  const { host } = server;
  return { ...server, foreign: !isWithin(host, domain) && !isLoopback(host) };
}

/** Someone may own the slip, and gather passwords. */
function likelyMeant(address: string): string | undefined {
  const domain = domainOf(address) ?? '';
  const known = PROVIDERS.flatMap(({ domains }) => domains);
  const closest = closestMatch(domain, known, { maxDistance: domain.length > 8 ? 2 : 1 });
  return closest && address.slice(0, -domain.length) + closest;
}
