import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { credentialsFor } from '../../src/auth/credentials.ts';
import { keepSecret, redact } from '../../src/base/secrets.ts';
import { scratchFolder } from '../support/cli.ts';
import { ANN, loadAccount } from './saved.ts';

afterEach(() => vi.unstubAllEnvs());

const node = (code, ...args) => ({ command: [process.execPath, '-e', code, ...args] });
const base64 = (text) => Buffer.from(text).toString('base64');

async function passwordFrom(password, folder = undefined, timeoutSeconds = 20) {
  return (await credentialsFor(await loadAccount({ ...ANN, password, timeoutSeconds }, folder))).pass;
}

test('a password comes from the config, a variable, a file or a command, and is hidden from then on', async () => {
  const folder = scratchFolder();
  vi.stubEnv('MAILSWEEP_TEST_PASSWORD', 'from-variable');
  writeFileSync(join(folder, 'pw'), '\ufeff from fïle \r\nlogin: ann\r\n');
  const sources = [
    'from-config',
    { env: 'MAILSWEEP_TEST_PASSWORD' },
    { file: 'pw' },
    node('console.log("from-command\\nnotes")'),
  ];
  const passwords = [];
  for (const source of sources) passwords.push(await passwordFrom(source, folder));
  expect(passwords).toEqual(['from-config', 'from-variable', ' from fïle ', 'from-command']);
  expect(redact(passwords.join('|'))).toBe('[hidden]|[hidden]|[hidden]|[hidden]');
});

test('a command gets its arguments untouched by any shell, and runs beside the config', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'pw'), 'beside');
  const command = node('console.log(fs.readFileSync("pw") + process.argv[1])', '$HOME; `id` *');
  expect(await passwordFrom(command, folder)).toBe('beside$HOME; `id` *');
});

test.for([
  [{ env: 'MAILSWEEP_NOT_SET' }, 'MAILSWEEP_NOT_SET is not set'],
  [{ file: 'nowhere' }, 'nowhere does not exist'],
  [{ file: '.' }, 'is a folder'],
  [{ command: ['no-such-program s3cret'] }, 'was not found'],
  [node(''), 'gives no password'],
  [node('console.log("s3cret"); console.error("s3cret"); process.exit(3)'), 'failed (status 3)'],
  [node('console.log("s3cret".repeat(1e6))'), 'far more than a secret'],
])('the password %j fails its account, not the config: %s', async ([password, words]) => {
  const error = await passwordFrom(password).catch((thrown) => thrown);
  expect(error.message).toContain(words);
  expect(error.message).not.toContain('s3cret');
  expect(error.kind).toMatch(/permanent|temporary/);
});

test('an agent that a command leaves running is not waited for', async () => {
  const pid = Number(await passwordFrom({ command: ['sh', '-c', 'sleep 100 >/dev/null & echo $!'] }, undefined, 100));
  expect(process.kill(pid)).toBe(true);
});

test('a command that hangs is ended, even if it ignores SIGTERM', async () => {
  const stubborn = node('process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)');
  await expect(passwordFrom(stubborn, undefined, 1)).rejects.toThrow('did not end within 1 s');
});

test.for(['pa"ss\\wörd 1', 'x7!'])('the secret %s is hidden in each form that it travels in', (secret) => {
  keepSecret(secret);
  const encoded = ['a', 'an', 'ann'].flatMap((user) => [
    `\0${user}\0${secret}`,
    `user=${user}\x01auth=Bearer ${secret}\x01\x01`,
  ]);
  const forms = [secret, JSON.stringify(secret).slice(1, -1), ...[secret, ...encoded].map(base64)];
  expect(forms.map((form) => redact(`BAD "${form}" unknown`))).toEqual(forms.map(() => 'BAD "[hidden]" unknown'));
});

test('a very short password does not garble other words', () => {
  keepSecret('e');
  expect(redact('Authentication failed for e')).toBe('Authentication failed for [hidden]');
});
