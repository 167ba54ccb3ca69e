import { readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { guardLogin } from '../../src/auth/refusals.ts';
import { HOUR, MINUTE } from '../../src/base/time.ts';
import { freshMailbox } from '../support/fixture.ts';
import { PASSWORD } from '../support/server.ts';
import { newPerson } from './person.ts';

const LOGIN = /^(LOGIN|AUTHENTICATE)/;
const OLD = 'last-years-password';
const piped = { input: `${PASSWORD}\r\n` };

/** An account whose file, `pw`, holds a password that the server no longer takes. */
async function outdated() {
  const box = await freshMailbox({ past: false, settings: { password: { file: 'pw' } } });
  const file = join(box.folder, 'pw');
  writeFileSync(file, `${OLD}\nurl: example.org\n`);
  box.config();
  return { box, file, person: await newPerson({ folder: box.folder }) };
}

test('login asks for the new password, and replaces the old one only if it works', async () => {
  const { file, person } = await outdated();
  const refused = await person.run(['login'], { input: 'mistyped-one' });
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/refused the password.*Nothing was saved/),
  });
  expect(readFileSync(file, 'utf8')).toContain(OLD);

  const login = person.atTerminal(['login', 'test']);
  await login.reply('New password for', PASSWORD);
  expect(await login.ended).toEqual({ status: 0, shown: expect.not.stringContaining(PASSWORD) });
  expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual([`${PASSWORD}\nurl: example.org\n`, 0o600]);
});

test.for([
  ['in the config', {}, OLD],
  ['in a file that another account uses', {}, { file: 'pw' }],
  ['in the defaults', { password: { file: 'pw' } }, undefined],
])('a password that was %s moves to a file of its own', async ([, defaults, password]) => {
  const { box, file, person } = await outdated();
  const accounts = [
    { ...box.settings, password },
    { ...box.settings, name: 'other', user: 'bob' },
  ];
  writeFileSync(person.config, `// mine\n${JSON.stringify({ defaults, accounts }, null, 2)}`);
  expect((await person.run(['login', 'test'], piped)).status).toBe(0);
  expect(person.saved().map(({ password }) => password)).toEqual([{ file: 'secrets/test.password' }, { file: 'pw' }]);
  expect(readFileSync(person.config, 'utf8')).toMatch(/^\/\/ mine/);
  expect(readFileSync(file, 'utf8')).toContain(OLD);
  expect((await person.run(['sweep', 'test'])).status).toBe(0);
});

test('a password from a variable is not copied to a file', async () => {
  const box = await freshMailbox({ past: false, settings: { password: { env: 'MAIL_PW' } } });
  const { status, stderr } = await (await newPerson()).run(['login', '--config', box.config()], piped);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(/MAIL_PW.*Change it there/) });
});

test('under cron a refused password is not tried again until something changes', async () => {
  const { box, file, person } = await outdated();
  const triesIn = async (run) => {
    box.proxy.clearRecord();
    return [(await run()).status, box.proxy.sent(LOGIN).length];
  };
  const cron = () => person.run(['sweep', '--quiet']);
  expect(await triesIn(cron)).toEqual([1, 1]);
  expect(await triesIn(cron)).toEqual([1, 0]);
  expect((await cron()).stderr).toMatch(/refused the password.*next try is in \d+ min.*mailsweep login test/);
  expect(await triesIn(() => person.atTerminal(['sweep']).ended)).toEqual([1, 1]);
  expect(await triesIn(cron)).toEqual([1, 0]);
  utimesSync(person.config, new Date(), new Date());
  expect(await triesIn(cron)).toEqual([1, 1]);
  writeFileSync(file, PASSWORD);
  expect(await triesIn(cron)).toEqual([0, 1]);

  box.proxy.refuse(LOGIN, 'NO [AUTHENTICATIONFAILED] Not today', { times: 1 });
  expect(await triesIn(cron)).toEqual([1, 1]);
  expect((await person.run(['check'])).status).toBe(0);
  expect(await triesIn(cron)).toEqual([0, 1]);
});

test('the wait doubles with each refusal, and a clock that is set back does not stretch it', async () => {
  const { box, person } = await outdated();
  const start = Date.now();
  const guardAt = (time) => guardLogin(box.account, person.config, start + time);
  const held = async (time) => (await guardAt(time)).holdBack !== undefined;
  await (await guardAt(0)).note('login');
  expect([await held(14 * MINUTE), await held(19 * MINUTE), await held(-HOUR)]).toEqual([true, false, false]);
  await (await guardAt(HOUR)).note('login');
  expect([await held(HOUR + 29 * MINUTE), await held(HOUR + 38 * MINUTE)]).toEqual([true, false]);
});
