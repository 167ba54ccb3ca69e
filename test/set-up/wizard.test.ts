import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeOnDovecot, freshMailbox } from '../support/fixture.ts';
import { PASSWORD } from '../support/server.ts';
import { KEYS, newPerson } from './person.ts';

describeOnDovecot('a person who gets everything wrong once', () => {
  test('is led from an empty folder to a swept mailbox', async () => {
    const [box, person] = [await freshMailbox({ certificate: 'good' }), await newPerson()];
    const { user, port, ca } = box.user;
    const spam = box.post.spam();
    await box.user.fill('INBOX', [spam]);

    const wizard = person.atTerminal(['add']);
    await wizard.reply('Your email address', 'ann');
    await wizard.reply('An address looks like', `${KEYS.clear} ${user.toUpperCase()} `);
    await wizard.reply('IMAP server');
    await wizard.reply('Port');
    await wizard.reply(`Password for ${user}`, 'wrong-one ');
    await wizard.reply(/cannot find imap\.example\.org.*Change the server/s);
    await wizard.reply('IMAP server', `localhost:${port}`);
    await wizard.reply('Encryption');
    await wizard.reply(/is not trusted.*Trust a private certificate/s);
    await wizard.reply('certificate, or its authority', 'nowhere.pem');
    await wizard.reply('no certificate in PEM form', KEYS.clear + ca);
    await wizard.reply(/refused the password.*ends with a space.*Type the password again/s);
    await wizard.reply('Password for', PASSWORD);
    await wizard.see(/spam goes to "Junk".*would move 1 of 1.*Save this account/s);
    expect(readdirSync(person.folder)).toEqual([]);
    await wizard.reply('Save this account');
    await wizard.reply('Sweep it now');

    const { status, shown } = await wizard.ended;
    expect(status).toBe(0);
    expect(shown).not.toMatch(new RegExp(`${PASSWORD}|wrong-one`));
    expect(person.saved()).toMatchObject([{ user, host: 'localhost', port, tls: 'starttls', ca }]);
    expect(await box.owner.where(spam)).toEqual(['Junk']);
  });
});

test('after the preview, another Junk folder and observing can be chosen', async () => {
  const [box, person] = [await freshMailbox({ past: false, folders: { junk: null } }), await newPerson()];
  await box.owner.create('Unwanted');
  const { user, host, port } = box.user;
  const wizard = person.atTerminal(['add', user, '--host', `${host}:${port}`, '--tls', 'none']);
  await wizard.reply('Password for', PASSWORD);
  await wizard.reply(/"Junk", which the first sweep will create.*Save this/s, KEYS.down.repeat(2));
  await wizard.reply('Where should spam go', KEYS.up);
  await wizard.reply(/spam goes to "Unwanted".*Save this/s, KEYS.down);
  await wizard.reply('Sweep it now', KEYS.down);
  expect((await wizard.ended).status).toBe(0);
  expect(person.saved()).toMatchObject([{ junkFolder: 'Unwanted', mode: 'observe' }]);
});

test.for([
  ['ann@icloud.com', /at iCloud.*app password.*account\.apple\.com.*Password for/s, 'interrupt'],
  ['ann@hosted.example', /at Fastmail.*app password.*Password for/s, 'end'],
  ['ann@hotmail.com', /takes no passwords.*public client flows.*Client id/s, 'interrupt'],
])('%s is told what its provider needs, and leaving saves nothing', async ([address, advice, key]) => {
  const person = await newPerson({ exchangers: { 'hosted.example': ['in1-smtp.messagingengine.com'] } });
  const wizard = person.atTerminal(['add', address]);
  await wizard.see(advice);
  wizard.press(KEYS[key]);
  expect(await wizard.ended).toEqual({ status: 1, shown: expect.stringContaining('Nothing was saved') });
  expect(readdirSync(person.folder)).toEqual([]);
});

test('a slip in a well-known domain is caught before any server is tried', async () => {
  const wizard = (await newPerson()).atTerminal(['add', 'ann@gmial.com']);
  await wizard.reply('Did you mean ann@gmail.com?');
  expect(await wizard.see(/is at (\w+)/)).toContain('Gmail');
});

test.for([
  ['ann@mail.com', {}],
  ['ann@foxmail.com', {}],
  ['ann@yahoo.co.jp', {}],
  ['ann@hotmail.ch', { 'hotmail.ch': ['mx.example.org'] }],
  ['ann@zmail.com', { 'zmail.com': ['mx.example.org'] }],
  ['ann@email.com', { 'email.com': null }],
])('%s, at a domain that takes mail or may, is no slip', async ([address, exchangers]) => {
  const wizard = (await newPerson({ exchangers })).atTerminal(['add', address]);
  expect((await wizard.see(/Did you mean|IMAP server|Password for|Client id/))[0]).not.toBe('Did you mean');
});

test('folders that look like training folders are offered, one by one, and named without a terminal', async () => {
  const [box, person] = [await freshMailbox({ past: false }), await newPerson()];
  for (const name of ['LearnSpam', 'LearnHam', 'Phishing', 'Spam']) await box.owner.create(name);
  const { user, host, port } = box.user;
  const args = ['add', user, '--host', `${host}:${port}`, '--tls', 'none'];
  const wizard = person.atTerminal(args);
  await wizard.reply('Password for', PASSWORD);
  await wizard.reply('"LearnSpam" looks like a training folder');
  await wizard.reply('"Phishing" looks like a training folder', KEYS.down);
  await wizard.reply('Save this');
  await wizard.reply('Sweep it now', KEYS.down);
  await wizard.ended;
  expect(person.saved()).toMatchObject([{ spamFolders: ['LearnSpam'] }]);

  const other = await newPerson();
  const { stdout } = await other.run([...args, '--password-stdin', '--spam-folder', 'Phishing'], { input: PASSWORD });
  expect(stdout).toContain('"spamFolders": ["Phishing","LearnSpam"]');
  expect(other.saved()).toMatchObject([{ spamFolders: ['Phishing'] }]);
});
