import { readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { jsonSchema } from '../../src/config/json-schema.ts';
import { loadConfig, oneAccount, selectAccounts } from '../../src/config/load.ts';
import { parseConfig } from '../../src/config/parse.ts';
import { placesOf } from '../../src/config/places.ts';
import { PROVIDERS } from '../../src/config/providers.ts';
import { scratchFolder } from '../support/cli.ts';
import { ANN, load, loadAccount } from './saved.ts';

const EXAMPLE = readFileSync('accounts.example.json', 'utf8');

test('an account that says little gets the defaults', async () => {
  const folder = scratchFolder();
  expect(await load({ accounts: [ANN] }, folder)).toMatchObject({
    connectionsPerHost: 20,
    accounts: [
      {
        port: 993,
        tls: 'implicit',
        schedule: '*/5 * * * *',
        mode: 'move',
        classifier: 'fusion',
        timeoutSeconds: 60,
        stateDir: join(folder, 'state', 'ann'),
      },
    ],
  });
});

test('an address and a password are a whole account at every provider that takes passwords', async () => {
  for (const { domains, host, port = 993 } of PROVIDERS.filter(({ passwordAdvice }) => passwordAdvice)) {
    const { accounts } = await load({ accounts: domains.map((domain) => ({ user: `ann@${domain}`, password: 'x' })) });
    expect(accounts).toMatchObject(domains.map((domain) => ({ name: `ann@${domain}`, host, port })));
  }
});

test('a client id is all that OAuth needs at Microsoft and Google, also for a domain of their customers', async () => {
  const oauth = { clientId: 'id' };
  const work = await loadAccount({ user: 'ann@example.org', host: 'outlook.office365.com', oauth });
  expect(work.oauth.deviceEndpoint).toMatch(/^https:\/\/login\.microsoftonline\.com\//);
  const personal = await loadAccount({ user: 'ann@gmail.com', oauth });
  expect(personal.oauth).toMatchObject({ deviceEndpoint: undefined, scope: 'https://mail.google.com/' });
});

test('a host of its own takes an account away from the presets of its address', async () => {
  expect(await loadAccount({ ...ANN, user: 'ann@proton.me' })).toMatchObject({ host: 'localhost', port: 993 });
});

test("an account's own values win over the defaults, and lists add up", async () => {
  const defaults = { host: 'localhost', tls: 'starttls', password: 'shared', caution: 'high', allow: ['@a.example'] };
  const oauth = { clientId: 'id', deviceEndpoint: 'http://localhost/d', tokenEndpoint: 'http://localhost/t' };
  const { accounts } = await load({
    defaults,
    accounts: [{ user: 'ann' }, { user: 'bob', caution: 'low', allow: ['@b.example'], oauth }],
  });
  expect(accounts).toMatchObject([
    { ...defaults, port: 143 },
    { caution: 'low', allow: ['@a.example', '@b.example'], password: undefined, oauth },
  ]);
});

test('paths are relative to the config, or to the home folder after a tilde', async () => {
  const folder = scratchFolder();
  expect(
    await loadAccount({ ...ANN, ca: '../ca.pem', pretrain: 'index', password: { file: '~/pw' } }, folder),
  ).toMatchObject({
    ca: join(dirname(folder), 'ca.pem'),
    pretrain: join(folder, 'index'),
    password: { file: join(homedir(), 'pw') },
  });
});

test.for([
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['comments', (text) => `// mine\n${text.replace('"accounts"', '/* two */ "accounts"')}`],
  ['trailing commas', (text) => text.replace('"fusion"', '"fusion",').replace('}\n  ]', '},\n  ],')],
  ['a quoted port', (text) => text.replace('143', '" 143"')],
  [
    'capitals',
    (text) => text.replace(/starttls|fusion|ann@fastmail|@example.org|mail\.example/g, (s) => s.toUpperCase()),
  ],
  ['spaces around values', (text) => text.replace(/"(mail\.example\.org|work|ann|Spamverdacht)"/g, '" $1 "')],
  ['a sender copied with its name', (text) => text.replace('bob@example.com', 'Bob B <bob@example.com>')],
])('the example means the same with %s', async ([, change]) => {
  const folder = scratchFolder();
  expect(change(EXAMPLE)).not.toEqual(EXAMPLE);
  expect(await load(change(EXAMPLE), folder)).toEqual(await load(EXAMPLE, folder));
});

test('a password and a login name that is no address are taken exactly as written', async () => {
  const exact = { user: 'CORP\\Ann', password: ' Pass // word ' };
  expect(await loadAccount({ ...ANN, ...exact })).toMatchObject(exact);
});

test('any two names get folders of their own inside the state folder, or are refused', async () => {
  const name = fc.string({ unit: fc.constantFrom(...'aA./\\%2FE: é', 'e\u0301', '\0'), minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(name, name, async (...names) => {
    const text = JSON.stringify({ accounts: names.map((name) => ({ ...ANN, name })) });
    const config = await parseConfig(text, { file: '/c/accounts.json', state: '/c/state' }).catch((error) => error);
    if (config instanceof Error) return void expect(config.message).toContain('"name"');
    const folders = config.accounts.map(({ stateDir }) => stateDir);
    expect(folders.map(dirname)).toEqual(['/c/state', '/c/state']);
    expect(folders.filter((folder) => basename(folder).startsWith('.'))).toEqual([]);
    expect(new Set(folders.map((folder) => folder.normalize().toLowerCase())).size).toBe(2);
  });
  await fc.assert(property, {
    seed: 1,
    numRuns: 500,
    examples: [
      ['../x', '..'],
      ['a', 'A'],
      ['/', '%2F'],
      ['.', '%2e'],
    ],
  });
});

test('accounts are chosen by name, once each, and a wrong name lists the right ones', async () => {
  const config = await load(EXAMPLE);
  expect(selectAccounts(config, [])).toHaveLength(2);
  expect(selectAccounts(config, ['Work', 'work']).map(({ name }) => name)).toEqual(['work']);
  expect(() => selectAccounts(config, ['wrok'])).toThrow(/no account "wrok".* personal, work/);
  expect(() => oneAccount(config)).toThrow(/say which account.* personal, work/);
  expect(oneAccount(await load({ accounts: [ANN] })).name).toBe('ann');
});

test('the config is the one named by the flag, the variable, the working folder or the platform, in that order', () => {
  const [folder, before] = [scratchFolder(), process.cwd()];
  onTestFinished(() => {
    process.chdir(before);
    vi.unstubAllEnvs();
  });
  process.chdir(folder);
  vi.stubEnv('MAILSWEEP_CONFIG', undefined);
  expect(placesOf({}).file).toMatch(/mailsweep.(Config.)?accounts\.json$/);
  writeFileSync('accounts.json', '');
  expect(placesOf({}).file).toBe(join(process.cwd(), 'accounts.json'));
  vi.stubEnv('MAILSWEEP_CONFIG', '/etc/a.json');
  expect(placesOf({})).toEqual({ file: '/etc/a.json', state: '/etc/state' });
  expect(placesOf({ config: '/b.json', state: '/s' })).toEqual({ file: '/b.json', state: '/s' });
});

test('a config that is missing or is a folder says so', async () => {
  const folder = scratchFolder();
  await expect(loadConfig({ config: join(folder, 'none.json') })).rejects.toThrow(/none\.json: run "mailsweep add"/);
  await expect(loadConfig({ config: folder })).rejects.toThrow('is a folder');
});

test('accounts.schema.json is what "npx tsx scripts/schema.ts" writes', () => {
  expect(JSON.parse(readFileSync('accounts.schema.json', 'utf8'))).toEqual(jsonSchema());
});

test('the manual has a row for every key', () => {
  const { properties } = JSON.parse(readFileSync('accounts.schema.json', 'utf8'));
  const account = properties.accounts.items.properties;
  const keys = Object.keys({ ...properties, ...account, ...account.oauth.properties });
  const manual = readFileSync('docs/configuration.md', 'utf8');
  expect(keys.filter((key) => !manual.includes(`| \`${key}\``))).toEqual([]);
});
