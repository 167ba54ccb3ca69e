import dns from 'node:dns/promises';
import { expect, test } from 'vitest';
import { discover } from '../../src/config/discover.ts';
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
  expect((await discover('ann@Example.org')).provider?.name).toBe(name);
});

test.for([
  [['mail.example.org:993', 'b.example.org:993'], ['c.example.org:143'], ['mail.example.org', 993, 'implicit', false]],
  [[':0'], ['example.org:143'], ['example.org', 143, 'starttls', false]],
  [['imap.notexample.org:993'], undefined, ['imap.notexample.org', 993, 'implicit', true]],
  [[':0'], [':0'], []],
  [null, null, []],
])('the SRV records %j and %j announce %j', async ([imaps, imap, server]) => {
  dns.setServers([await startDns({ '_imaps._tcp.example.org': imaps, '_imap._tcp.example.org': imap })]);
  expect(Object.values((await discover('ann@example.org')).announced ?? {})).toEqual(server);
});
