import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addWish } from '../../src/ledger/wishes.ts';
import { noteRetry } from '../../src/store/cursors.ts';
import { openStateDir } from '../../src/store/state-dir.ts';
import { freshMailbox } from '../support/fixture.ts';
import { PASSWORD } from '../support/server.ts';
import { KEYS, newPerson } from './person.ts';

/** Someone who has added and swept accounts of these names. */
async function personWith(...names) {
  const person = await newPerson();
  for (const name of names) {
    const { user } = await freshMailbox({ past: { ham: 3, spam: 3 } });
    const server = ['--host', `${user.host}:${user.port}`, '--tls', 'none'];
    await person.run(['add', user.user, '--name', name, ...server, '--password-stdin'], { input: PASSWORD });
  }
  expect((await person.run(['sweep'])).status).toBe(0);
  const list = (folder) => readdirSync(join(person.folder, folder)).filter((name) => !name.startsWith('.'));
  const edit = (change) => writeFileSync(person.config, change(readFileSync(person.config, 'utf8')));
  return { ...person, edit, stored: () => [...list('state'), ...list('secrets')] };
}

test('remove asks first, then takes the entry, the state and the stored password, and nothing of the others', async () => {
  const person = await personWith('home', 'work');
  await addWish(openStateDir(join(person.folder, 'state/work')), ['an-id'], 'spam');
  await noteRetry(openStateDir(join(person.folder, 'state/work')), Date.now());
  person.edit((text) => `// mine\n${text}`);
  expect(await person.run(['remove', 'work'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
  const declined = person.atTerminal(['remove', 'work']);
  await declined.reply('Go ahead?');
  expect((await declined.ended).status).toBe(1);
  expect(person.stored()).toEqual(['home', 'work', 'home.password', 'work.password']);

  const agreed = person.atTerminal(['remove', 'Work']);
  await agreed.reply(/state.work.*work\.password.*Go ahead\?/s, KEYS.up);
  expect((await agreed.ended).status).toBe(0);
  expect(person.stored()).toEqual(['home', 'home.password']);
  expect(readFileSync(person.config, 'utf8')).toMatch(/^\/\/ mine/);
  expect((await person.run(['sweep'])).status).toBe(0);

  expect((await person.run(['remove', 'home', '--yes'])).status).toBe(0);
  expect([person.saved(), person.stored()]).toEqual([[], []]);
});

test("a renamed account's state goes with it, and not under its old name", async () => {
  const person = await personWith('old');
  person.edit((text) => text.replace('"name": "old"', '"name": "new"'));
  expect((await person.run(['remove', 'old', '--yes'])).status).toBe(2);
  expect((await person.run(['remove', 'new', '--yes'])).status).toBe(0);
  expect(person.stored()).toEqual([]);
});

test('state that no account owns goes by its name, but no other folder does', async () => {
  const person = await personWith('gone');
  person.edit(() => '{ "accounts": [] }');
  mkdirSync(join(person.folder, 'state/photos'));
  writeFileSync(join(person.folder, 'state/photos/index.json'), '{}');
  for (const name of ['photos', '..', '.', '', '../secrets']) {
    const refused = await person.run(['remove', name, '--yes']);
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('gone (state only)') });
  }
  expect((await person.run(['remove', 'gone', '--yes'])).status).toBe(0);
  expect(person.stored()).toEqual(['photos']);
});

test('a password file that the person made, or that another account uses, is left', async () => {
  const person = await newPerson();
  mkdirSync(join(person.folder, 'secrets'));
  const files = ['secrets/a.password', 'secrets/a.password', 'secrets/mine'];
  for (const file of files) writeFileSync(join(person.folder, file), PASSWORD);
  const accounts = files.map((file, n) => ({ user: 'abc'[n], host: 'localhost', password: { file } }));
  writeFileSync(person.config, JSON.stringify({ accounts }));
  for (const name of ['a', 'c']) expect((await person.run(['remove', name, '--yes'])).stdout).toContain('Left ');
  expect(readdirSync(join(person.folder, 'secrets'))).toEqual(['a.password', 'mine']);
});
