// Usage: npx tsx scripts/domains.ts FOLDER
//
// Writes the lists in data/ from the sources in FOLDER. data/README.md says where to get those.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getDomain } from 'tldts';

/** The source takes these for free mail hosts, but their mail is the firm's or the institution's own. */
const NOT_FREE_MAIL = `
  about.com albawaba.com alibaba.com ancestry.com berlin.de bt.com detik.com discovery.com example.com facebook.com
  go.com law.com medscape.com name.com nus.edu.sg poste.it space.com techspot.com telstra.com
`.split(/\s+/);

const folder = process.argv[2];
if (!folder) throw new Error('name the folder that holds the sources');

const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
const linesOf = (name: string): string[] => read(name).trim().split(/\r?\n/);
const registered = (hosts: string[]): string[] =>
  [...new Set(hosts.flatMap((host) => getDomain(host, { allowPrivateDomains: true }) ?? []))].sort();

function write(name: string, lines: string[]): void {
  writeFileSync(`data/${name}.json`, `${JSON.stringify(lines, null, 2)}\n`);
}

const services = linesOf('services.tsv').map((line) => line.split('\t'));
const freeMail: string[] = JSON.parse(read('all.json'));

write('established', registered(linesOf('established.txt')));
write(
  'services',
  services.map(([name, hosts = '']) => `${name}|${registered(hosts.split(' ')).join(' ')}`),
);
write(
  'free-mail',
  // A host under another's domain says nothing of that domain.
  registered(freeMail).filter((domain) => freeMail.includes(domain) && !NOT_FREE_MAIL.includes(domain)),
);
