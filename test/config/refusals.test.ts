import { expect, test } from 'vitest';
import { ANN, refusalOf } from './saved.ts';

const OAUTH = { clientId: 'id', deviceEndpoint: 'https://a.example/d', tokenEndpoint: 'https://a.example/t' };

test('each mistake gets a line with the file, the line, the account and the key', async () => {
  const text = JSON.stringify({ accounts: [ANN, { ...ANN, name: 'work', port: 0, mode: 'watch' }] }, null, 2);
  expect((await refusalOf(text)).replaceAll(/^.*accounts\.json/gm, 'FILE').split('\n')).toEqual([
    'FILE:14: account "work": "port" must be a whole number from 1 to 65535',
    'FILE:15: account "work": "mode" must be one of "move", "observe"',
  ]);
});

test.for([
  [{ junkfolder: 'Junk' }, 'did you mean "junkFolder"?'],
  [{ shedule: '* * * * *' }, 'did you mean "schedule"?'],
  [{ whitelist: [] }, 'did you mean "allow"?'],
  [{ clientId: 'id' }, 'it belongs in "oauth"'],
  [{ colour: 'red' }, 'the keys here are name, host'],
  [{ host: undefined }, '"host" is missing'],
  [{ user: undefined }, '"user" is missing'],
  [{ password: undefined }, '"password" is missing'],
  [{ password: '' }, '"password" is empty'],
  [{ password: { env: '$PW' } }, 'without "$"'],
  [{ password: { command: 'pass show mail' } }, '["program", "argument"]'],
  [{ password: { command: [''] } }, 'must name a program'],
  [{ host: 'mail.example.org:993' }, 'the port goes in "port"'],
  [{ host: 'imaps://mail.example.org' }, 'must be a bare host name'],
  [{ tls: true }, 'must be one of "implicit", "starttls", "none"'],
  [{ host: 'mail.example.org', tls: 'none' }, 'only for a server on this machine'],
  [{ host: '127.0.0.1.example.org', tls: 'none' }, 'only for a server on this machine'],
  [{ schedule: 'every 5 minutes' }, 'must be a cron expression'],
  [{ schedule: '*/90 * * * *' }, 'step longer than its field'],
  [{ schedule: '0 3 15 * 1' }, 'both a day of the month and a weekday'],
  [{ schedule: '0 0 3 */2 * mon-fri' }, 'both a day of the month and a weekday'],
  [{ rescueJunk: 'yes' }, 'must be true or false'],
  [{ expireJunkDays: 0 }, 'from 1 to 3650'],
  [{ allow: 'bob@example.org' }, 'must be a list'],
  [{ allow: ['bob@example.org', 'example.org'] }, 'item 2 of "allow" must be one address, or a domain'],
  [{ name: 'a\nb' }, 'account "a b": "name" has a line break'],
  [{ name: 'x'.repeat(300) }, 'at most 72 characters'],
  [{ oauth: OAUTH }, 'keep one'],
  [{ password: undefined, oauth: { clientId: 'id' } }, 'needs "tokenEndpoint"'],
  [{ password: undefined, oauth: { ...OAUTH, tokenEndpoint: 'http://a.example/t' } }, 'starts with https://'],
  [{ host: undefined, user: 'ann@outlook.com' }, 'Microsoft takes no passwords'],
])('an account with %j is told: %s', async ([change, words]) => {
  expect(await refusalOf({ accounts: [{ ...ANN, ...change }] })).toContain(words);
});

test.for([
  ['', 'lists no accounts: run "mailsweep add"'],
  ['{ "accounts": [] }', 'lists no accounts'],
  ['[]', 'the file must look like { "accounts": [ … ] }'],
  ['{ "user": "ann" }', 'it belongs directly in an account'],
  ['{\n"accounts": []\n"defaults": {} }', ':3: not valid JSON: a comma is missing'],
  ['{ “accounts”: [] }', 'straight double quotes'],
  ['{ "defaults": { "ca": "C:\\certs" } }', 'backslash in quotes must be doubled'],
  ['{ "accounts": [],\n"accounts": [] }', ':2: "accounts" is given twice'],
  ['{ "__proto__": { "accounts": [] } }', '"__proto__" is not a known key'],
  ['{ "defaults": { "schedule": "often" } }', '"defaults.schedule" must be a cron expression'],
])('the file %j is told: %s', async ([text, words]) => {
  expect(await refusalOf(text)).toContain(words);
});

test('a file that is in a legacy encoding, too large or nested without end is refused, not misread', async () => {
  const text = JSON.stringify({ accounts: [{ ...ANN, junkFolder: 'Unerwünscht' }] });
  expect(await refusalOf(Buffer.from(text, 'latin1'))).toContain('save it as UTF-8');
  expect(await refusalOf(' '.repeat(5_000_000))).toContain('is larger than');
  expect(await refusalOf('['.repeat(100_000))).toContain('nested too deeply');
});

test('names that differ only in case are refused, as they may share a folder', async () => {
  expect(await refusalOf({ accounts: [ANN, { ...ANN, name: 'Ann' }] })).toContain('account "Ann": "name" is taken');
});

test.for([
  '"password": 7654321',
  '"password": s3cret7654321',
  '"password": "s3cret"7654321"',
  '"password": "s3cret\\7654321"',
  '"password": ["7654321"]',
  '"password": { "7654321": "" }',
  '"password": { "env": "A", "7654321": "" }',
  '"password": { "7654321": 1, "7654321": 2 }',
  '"password": { "env": "765432 1" }',
  '"pasword": "7654321"',
  '"port": "7654321"',
  '"oauth": { "clientId": "id", "clientSecret": 7654321 }',
])('the secret in %s is not repeated', async (member) => {
  expect(await refusalOf(`{ "accounts": [{ "host": "localhost", "user": "ann", ${member} }] }`)).not.toContain(
    '765432',
  );
});

test('"share" is refused in the defaults', async () => {
  expect(await refusalOf({ defaults: { share: 'us' }, accounts: [ANN] })).toContain("may be different people's");
});
