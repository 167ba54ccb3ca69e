import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { sweep } from '../scenarios/steps.ts';
import { LOGIN, test, until } from '../service/stage.ts';
import { describeOnDovecot, sharedServer } from '../support/fixture.ts';

const MODES = ['implicit', 'starttls'];

async function secured(stage, certificate, tls) {
  const box = await stage.fresh({ certificate, past: false });
  Object.assign(box.settings, { tls, ca: box.user.ca }, tls === 'implicit' ? { port: box.user.tlsPort } : {});
  return box;
}

/** The proxy cannot see through TLS, so this asks the server, whose log names each user that tries to log in. */
async function expectNoLogin(stage, box, certificate) {
  const server = await sharedServer({ certificate });
  // Once a later login is in the log, an earlier one would be too.
  const witness = await stage.fresh({ certificate, past: false });
  await witness.owner.client();
  await until(() => server.log().includes(`<${witness.user.user}>`));
  expect(server.log()).not.toContain(`<${box.user.user}>`);
}

describeOnDovecot('TLS', () => {
  test.for(MODES)('%s works with a certificate from the authority in "ca"', async (tls, { stage }) => {
    await sweep(await secured(stage, 'good', tls));
  });

  test('a self-signed certificate works when "ca" names it', async ({ stage }) => {
    await sweep(await secured(stage, 'self-signed', 'starttls'));
  });

  test.for(
    MODES.flatMap((tls) => [
      [tls, 'wrong-name', /is for another name.*Set "host"/],
      [tls, 'expired', /has expired/],
      [tls, 'unknown-ca', /is not trusted.*"ca"/],
    ]),
  )('%s refuses a certificate that is %s before the password is sent', async ([tls, certificate, words], { stage }) => {
    const box = await secured(stage, certificate, tls);
    expect(await box.sweep()).toMatchObject({ failure: 'permanent', error: expect.stringMatching(words) });
    await expectNoLogin(stage, box, certificate);
  });

  test('the environment cannot turn the check of certificates off', async ({ stage }) => {
    const box = await secured(stage, 'self-signed', 'implicit');
    box.settings.ca = undefined;
    const { status, stderr } = await stage.run(box, ['sweep'], { env: { NODE_TLS_REJECT_UNAUTHORIZED: '0' } });
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('is not trusted') });
    await expectNoLogin(stage, box, 'self-signed');
  });

  const greeting = (change) => (proxy) =>
    proxy.rules.add({ response: (text, command) => (command ? text : change(text)) });
  test.for([
    ['is not offered', greeting((text) => text.replace(' STARTTLS', ''))],
    ['is refused', (proxy) => proxy.refuse(/^STARTTLS/)],
    ['is dodged by PREAUTH', greeting((text) => text.replace('* OK', '* PREAUTH'))],
    ['is followed by injected text', (proxy) => proxy.refuse(/^STARTTLS/, 'OK Go ahead\r\n* OK Injected')],
  ])('no password is sent if STARTTLS %s', async ([, tamper], { stage }) => {
    const box = await secured(stage, 'good', 'starttls');
    tamper(box.proxy);
    const error = expect.stringContaining('the password was not sent');
    expect(await box.sweep()).toMatchObject({ failure: 'permanent', error });
    expect(box.proxy.sent(LOGIN)).toEqual([]);
  });

  test('a connection that is lost at STARTTLS is a temporary failure', async ({ stage }) => {
    const box = await secured(stage, 'good', 'starttls');
    box.proxy.cutBefore(/^STARTTLS/);
    expect(await box.sweep()).toMatchObject({ failure: 'temporary', error: expect.stringContaining('was lost') });
  });

  test.for([
    ['implicit', 'port'],
    ['starttls', 'tlsPort'],
  ])('%s on the port of the other kind says to check "tls"', async ([tls, port], { stage }) => {
    const box = await secured(stage, 'good', tls);
    Object.assign(box.settings, { port: box.user[port], timeoutSeconds: 1 });
    expect((await box.sweep()).error).toContain('"tls"');
  });

  test('a "ca" file that is missing or holds no certificate is named', async ({ stage }) => {
    const box = await secured(stage, 'good', 'implicit');
    const ca = join(box.folder, 'ca.pem');
    box.settings.ca = ca;
    expect(await box.sweep()).toMatchObject({ failure: 'permanent', error: expect.stringContaining(ca) });
    writeFileSync(ca, '<html>Not found</html>');
    expect((await box.sweep()).error).toContain(`${ca} holds no certificate`);
  });
});
