import dns from 'node:dns/promises';
import { expect, test } from 'vitest';
import { discoverProvider } from '../../src/config/discover.ts';
import { startDns } from './dns.ts';

test.for([
  [['ASPMX.L.GOOGLE.COM'], 'Gmail'],
  [['example-org.mail.protection.outlook.com'], 'Microsoft'],
  [['mx-aol.mail.gm0.yahoodns.net'], 'AOL'],
  [['mta5.am0.yahoodns.net'], 'Yahoo'],
  [['mx01.mail.icloud.com'], 'iCloud'],
  [['mail.example.org', 'alt1.aspmx.l.google.com'], undefined],
  [['mx.notgoogle.com'], undefined],
  [['google.com.example.org'], undefined],
  [[], undefined],
])('a domain whose mail goes to %j is at %s', async ([exchangers, name]) => {
  dns.setServers([await startDns({ 'example.org': exchangers })]);
  expect((await discoverProvider('ann@Example.org'))?.name).toBe(name);
});
