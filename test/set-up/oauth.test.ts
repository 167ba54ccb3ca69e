import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { credentialsFor } from '../../src/auth/credentials.ts';
import { signIn } from '../../src/auth/sign-in.ts';
import { saveTokens } from '../../src/auth/tokens.ts';
import { loadConfig } from '../../src/config/load.ts';
import { serverFolder } from '../support/daemon.ts';
import { describeOnDovecot, freshMailbox } from '../support/fixture.ts';
import { CLIENT, startAuthority } from './authority.ts';
import { newPerson } from './person.ts';

const SIGN_IN_PAGE = /http:\S+\/authorize\S+/;

describeOnDovecot('OAuth', () => {
  let authority;
  let config;

  beforeAll(async () => {
    authority = await startAuthority();
    const file = join(serverFolder('oauth'), 'oauth2.conf');
    const introspection = `introspection_mode = post\nintrospection_url = ${authority.url}/introspect\n`;
    writeFileSync(file, `${introspection}active_attribute = active\nactive_value = true\n`);
    config = `auth_mechanisms = xoauth2\npassdb {\n driver = oauth2\n args = ${file}\n}`;
    return () => rmSync(dirname(file), { recursive: true });
  });
  afterAll(() => authority.stop());
  beforeEach(() => {
    Object.assign(authority, { lifeSeconds: 3600, rotates: true, down: false, refreshes: 0, identity: undefined });
  });

  async function setUp(flow = 'device') {
    const box = await freshMailbox({ past: false, config });
    authority.user = box.user.user;
    const endpoints =
      flow === 'device'
        ? { deviceEndpoint: `${authority.url}/device` }
        : { authorizationEndpoint: `${authority.url}/authorize`, clientSecret: CLIENT.secret };
    box.settings.password = undefined;
    box.settings.oauth = { clientId: CLIENT.id, tokenEndpoint: `${authority.url}/token`, ...endpoints };
    const [account] = (await loadConfig({ config: box.config() })).accounts;
    const { tokenDir } = account.oauth;
    const tokenFile = () => join(tokenDir, readdirSync(tokenDir)[0], 'tokens.json');
    return { box, account, tokenFile, person: await newPerson({ folder: box.folder }) };
  }

  async function signedIn() {
    const all = await setUp();
    await saveTokens(all.account, await signIn(all.account, { say() {}, input: new PassThrough() }));
    return all;
  }

  test('after the device flow, sweeps log in by XOAUTH2, and no token is shown or left readable', async () => {
    const { person, tokenFile } = await setUp();
    const before = await person.run(['sweep']);
    expect(before.stdout + before.stderr).toContain('Run: mailsweep login test');
    const runs = [await person.run(['login']), await person.run(['sweep']), await person.run(['check', '--json'])];
    expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
    expect(runs[0].stderr).toMatch(/\/verify.*WDJB-MJHT/s);
    expect(authority.issued.filter((token) => JSON.stringify(runs).includes(token))).toEqual([]);
    expect(statSync(tokenFile()).mode & 0o777).toBe(0o600);
    expect(authority.refreshes).toBe(0);
  });

  test('the code flow ends when the browser comes back to loopback, and turns other visitors away', async () => {
    const { person } = await setUp('code');
    const login = person.converse(['login', 'test']);
    const [page] = await login.see(SIGN_IN_PAGE);
    const back = new URL(page).searchParams.get('redirect_uri');
    expect((await fetch(`${back}?code=other&state=other`)).status).toBe(400);
    expect(await (await fetch(page)).text()).toContain('close this page');
    expect((await login.ended).status).toBe(0);
  });

  test('with the browser on another machine, pasting the last address ends the code flow', async () => {
    const { person } = await setUp('code');
    const login = person.converse(['login']);
    const [page] = await login.see(SIGN_IN_PAGE);
    await login.reply('Paste the address', page);
    await login.reply('Paste the whole address', (await fetch(page, { redirect: 'manual' })).headers.get('location'));
    expect((await login.ended).status).toBe(0);
  });

  test('add signs in, tries the token and saves it with the account', async () => {
    const [{ box }, person] = [await setUp(), await newPerson()];
    const { user, host, port } = box.user;
    const endpoints = ['--device-endpoint', `${authority.url}/device`, '--token-endpoint', `${authority.url}/token`];
    const args = ['add', user, '--host', `${host}:${port}`, '--tls', 'none', ...endpoints, '--client-id'];
    expect((await person.run([...args, 'mistyped'])).stderr).toContain('refused the OAuth client');
    expect(readdirSync(person.folder)).toEqual([]);
    expect((await person.run([...args, CLIENT.id])).status).toBe(0);
    expect((await person.run(['sweep'])).status).toBe(0);
  });

  test('a sign-in that is declined, or made as someone else, leaves the good one in place', async () => {
    const { person, tokenFile } = await signedIn();
    const before = readFileSync(tokenFile(), 'utf8');
    authority.user = undefined;
    expect(await person.run(['login'])).toMatchObject({ status: 1, stderr: expect.stringContaining('declined') });
    authority.user = 'bob@example.org';
    expect(await person.run(['login'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Nothing was saved'),
    });
    expect(readFileSync(tokenFile(), 'utf8')).toBe(before);
  });

  test.for([
    ['RS256', '/realms/mail'],
    ['ES256', ''],
  ])('an id_token signed with %s by the issuer at "%s" stops neither sign-in nor refresh', async ([alg, path]) => {
    const now = Math.floor(Date.now() / 1000);
    const claims = { iss: authority.url + path, sub: 'ann', aud: CLIENT.id, iat: now, exp: now + 60 };
    Object.assign(authority, { lifeSeconds: 0, identity: [{ alg }, claims] });
    const { account } = await signedIn();
    expect(authority.issued).toContain((await credentialsFor(account)).accessToken);
    expect(authority.refreshes).toBe(1);
  });

  test('removing the account takes its token', async () => {
    const { person, account } = await signedIn();
    expect((await person.run(['remove', 'test', '--yes'])).status).toBe(0);
    expect(readdirSync(account.oauth.tokenDir)).toEqual([]);
  });

  test('a rotated refresh token is saved, even by a dry run', async () => {
    authority.lifeSeconds = 0;
    const { person } = await signedIn();
    expect((await person.run(['sweep', '--dry-run'])).status).toBe(0);
    expect((await person.run(['sweep'])).status).toBe(0);
    expect(authority.refreshes).toBe(2);
  });

  test('callers that find the token expired at the same time share one refresh', async () => {
    authority.lifeSeconds = 0;
    const { account } = await signedIn();
    authority.lifeSeconds = 3600;
    const all = await Promise.all(Array.from({ length: 5 }, () => credentialsFor(account)));
    expect(new Set(all.map(({ accessToken }) => accessToken)).size).toBe(1);
    expect(authority.refreshes).toBe(1);
  });

  test('a refresh token that is not rotated is kept, through an outage too', async () => {
    Object.assign(authority, { lifeSeconds: 0, rotates: false });
    const { account } = await signedIn();
    await credentialsFor(account);
    authority.down = true;
    await expect(credentialsFor(account)).rejects.toMatchObject({
      kind: 'temporary',
      message: expect.stringContaining('HTTP 502'),
    });
    authority.down = false;
    await credentialsFor(account);
    expect(authority.refreshes).toBe(2);
  });

  test('a revoked sign-in says to run login, without the token that the server quoted', async () => {
    authority.lifeSeconds = 0;
    const { account } = await signedIn();
    authority.revoke();
    const message = expect.stringMatching(/\[hidden\] is revoked.*mailsweep login test$/);
    await expect(credentialsFor(account)).rejects.toMatchObject({ kind: 'permanent', message });
  });

  test('tokens follow a renamed account, but are not sent on to another server', async () => {
    const { account } = await signedIn();
    expect(await credentialsFor({ ...account, name: 'new' })).toEqual(await credentialsFor(account));
    await expect(credentialsFor({ ...account, host: 'localhost' })).rejects.toThrow('is not signed in');
  });
});
