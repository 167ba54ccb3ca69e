// Usage: npx tsx scripts/domains.ts FOLDER
//
// Writes the lists in data/ from the sources in FOLDER. data/README.md says where to get those.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getDomain } from 'tldts';
import { skeletonOf } from '../src/senders/names.ts';

const MIN_SERVICE_LENGTH = 3;

/** The source takes these for free mail hosts, but their mail is the firm's or the institution's own. */
const NOT_FREE_MAIL = `
  about.com albawaba.com alibaba.com ancestry.com berlin.de bt.com detik.com discovery.com example.com facebook.com
  go.com law.com medscape.com name.com nus.edu.sg poste.it space.com techspot.com telstra.com
`.split(/\s+/);

/** A ranking by links takes in link farms, and hosts of anybody's blog. */
const LINK_FARM = /blog|bride|dating|hookup|essay|payday|casino|porn|viagra|cialis\b/;

const folder = process.argv[2];
if (!folder) throw new Error('name the folder that holds the sources');

const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
const linesOf = (name: string): string[] => read(name).trim().split(/\r?\n/);
const registered = (hosts: string[]): string[] =>
  [...new Set(hosts.flatMap((host) => getDomain(host, { allowPrivateDomains: true }) ?? []))].sort();

function write(name: string, lines: string[]): void {
  writeFileSync(`data/${name}.json`, `${JSON.stringify(lines, null, 2)}\n`);
}

/** The sites of shops and other chains. A site below another's domain says nothing of that domain. */
function brandHosts(): string[] {
  const index: Record<string, { items: { tags: Record<string, string> }[] }> = JSON.parse(read('nsi.min.json')).nsi;
  const facts: Record<string, { officialWebsites?: string[] }> = JSON.parse(read('wikidata.min.json')).wikidata;
  return Object.entries(index)
    .flatMap(([category, { items }]) => (category.startsWith('brands/') ? items : []))
    .flatMap(({ tags }) => facts[tags['brand:wikidata'] ?? '']?.officialWebsites ?? [])
    .flatMap((site) => (URL.canParse(site) ? new URL(site).hostname.replace(/^www\./, '') : []))
    .filter((host) => getDomain(host) === host);
}

/** Each starts with the key that a display name is looked up by. */
function serviceLines(rows: string[][]): string[] {
  const byKey = new Map<string, { name: string; domains: string[] }>();
  for (const [full = '', hosts = ''] of rows) {
    // "Amazon (UK)" and "Amazon" are one name to a reader.
    const name = full.replace(/ [([].*/, '');
    const key = skeletonOf(name).replaceAll(' ', '');
    const domains = [...(byKey.get(key)?.domains ?? []), ...registered(hosts.split(' '))];
    if (key.length >= MIN_SERVICE_LENGTH) byKey.set(key, { name, domains });
  }
  return [...byKey].map(([key, { name, domains }]) => `${key}|${name}|${domains.join(' ')}`).sort();
}

const services = linesOf('services.tsv').map((line) => line.split('\t'));
const freeMail: string[] = JSON.parse(read('all.json'));

const ranked = linesOf('established.txt').filter((host) => !LINK_FARM.test(host));

write('established', registered([...ranked, ...brandHosts()]));
write('services', serviceLines(services));
write(
  'free-mail',
  // A host under another's domain says nothing of that domain.
  registered(freeMail).filter((domain) => freeMail.includes(domain) && !NOT_FREE_MAIL.includes(domain)),
);
