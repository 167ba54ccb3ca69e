import dns from 'node:dns/promises';
import { closestMatch } from 'leven';
import { SECOND } from '../base/time.ts';
import { domainOf, PROVIDERS, type Provider, providerOf } from './providers.ts';

const WAIT = 2 * SECOND;

/** The provider of an address: by its domain or, failing that, by who receives that domain's mail. */
export async function discoverProvider(address: string): Promise<Provider | undefined> {
  const known = providerOf({ user: address });
  const domain = domainOf(address);
  if (known || !domain) return known;
  const resolver = new dns.Resolver({ timeout: WAIT, tries: 1 });
  resolver.setServers(dns.getServers());
  // Without an answer, the person is asked for the server.
  const records = await resolver.resolveMx(domain).catch(() => []);
  // Only the preferred exchanger counts: a backup may be anyone's.
  const exchanger = `.${records.sort((a, b) => a.priority - b.priority)[0]?.exchange.toLowerCase()}`;
  return PROVIDERS.find(({ exchangers }) => exchangers.some((ending) => exchanger.endsWith(`.${ending}`)));
}

/** The address at a known provider that this one may be a slip for. Someone may own the slip, and gather passwords. */
export function likelyMeant(address: string): string | undefined {
  const domain = domainOf(address) ?? '';
  const known = PROVIDERS.flatMap(({ domains }) => domains);
  const closest = closestMatch(domain, known, { maxDistance: domain.length > 8 ? 2 : 1 });
  return closest && closest !== domain ? address.slice(0, -domain.length) + closest : undefined;
}
