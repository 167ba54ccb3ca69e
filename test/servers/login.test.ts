import { expect, test } from 'vitest';
import { describeOnDovecot, freshMailbox } from '../support/fixture.ts';
import { announces, refuses } from '../support/quirks.ts';

const LOGIN = /^(LOGIN|AUTHENTICATE)/;
const NOT_CONNECTED = 'User is authenticated but not connected.';
const empty = (options = {}) => freshMailbox({ past: false, ...options });

describeOnDovecot('logging in', () => {
  test.for([
    ['offers AUTH=PLAIN and refuses it', [refuses(/^AUTHENTICATE/, 'NO [AUTHENTICATIONFAILED] Authentication failed')]],
    ['does not know LOGIN', [refuses(/^LOGIN/, 'BAD Unknown command')]],
    ['has turned LOGIN off without saying so', [refuses(/^LOGIN/, 'NO LOGIN is disabled, use AUTHENTICATE')]],
    ['says that LOGIN is off', [announces('IMAP4rev1 LOGINDISABLED AUTH=PLAIN'), refuses(/^LOGIN/, 'NO Wrong')]],
  ])('a server that %s is swept', async ([, quirks]) => {
    expect(await (await empty({ quirks })).sweep()).toMatchObject({ ok: true });
  });

  test.for(['pässwörd-密码', 'pass"wo\\rd(*){5}'])('the password %s logs in', async (password) => {
    expect(await (await empty({ password })).sweep()).toMatchObject({ ok: true });
  });

  test('a wrong password is tried once in a sweep', async () => {
    const box = await empty({ settings: { password: 'not-this-one' } });
    expect(await box.sweep()).toMatchObject({ failure: 'login' });
    expect(box.proxy.sent(LOGIN)).toHaveLength(1);
  });

  test.for(['BAD Invalid login or password', 'BAD Incorrect credentials', 'BAD Login failed'])(
    'a password that is refused with "%s" is not sent again another way',
    async (answer) => {
      const box = await empty({ quirks: [refuses(LOGIN, answer)] });
      expect(await box.sweep()).toMatchObject({ failure: 'login' });
      expect(box.proxy.sent(LOGIN)).toHaveLength(1);
    },
  );

  test.for([
    [/^NAMESPACE/, `BAD ${NOT_CONNECTED}`],
    [/^LIST/, `BAD ${NOT_CONNECTED}`],
    [/^SELECT/, `BAD ${NOT_CONNECTED}`],
    [LOGIN, `NO ${NOT_CONNECTED}`],
    [LOGIN, 'NO Server Unavailable. 15'],
    [LOGIN, 'NO Temporary authentication failure'],
    [LOGIN, 'NO System Error (Failure)'],
  ])('%s answered with "%s" is a temporary failure, in those words', async ([command, answer]) => {
    const box = await empty({ quirks: [refuses(command, answer)] });
    await box.owner.deliver(box.post.ham());
    const { failure, error } = await box.sweep();
    expect(failure).toBe('temporary');
    expect(error).toContain(answer.replace(/^\w+ /, ''));
    expect(error).not.toContain('password');
  });

  test('an account that is locked for a while counts as a refused login', async () => {
    const box = await empty({ quirks: [refuses(LOGIN, 'NO Account temporarily locked, try again later')] });
    expect(await box.sweep()).toMatchObject({ failure: 'login' });
  });
});
