import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeOnDovecot, freshMailbox } from '../support/fixture.ts';
import { PASSWORD } from '../support/server.ts';
import { newPerson } from './person.ts';

const modeOf = (path) => statSync(path).mode & 0o777;
const flagsFor = ({ user }) => [user.user, '--host', `${user.host}:${user.port}`, '--tls', 'none'];
const typed = { input: `${PASSWORD}\n` };

test('flags add an account after a preview, with the password in a private file, and a sweep then uses it', async () => {
  const [box, person] = [await freshMailbox(), await newPerson()];
  const spam = box.post.spam({ subject: 'Cheap \x1b[2J pills' });
  await box.user.fill('INBOX', [spam, box.post.ham()]);

  const { status, stdout, stderr } = await person.run(['add', ...flagsFor(box), '--password-stdin'], typed);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/spam goes to "Junk".*would move 1 of 2.*Cheap \ufffd\[2J pills/s);
  expect(stdout).toMatch(/INBOX \(swept\): 62 messages, 60 good to learn.*Junk: 40 messages, 40 spam to learn/s);
  expect(await box.owner.where(spam)).toEqual(['INBOX']);
  expect(existsSync(join(person.folder, 'state', box.user.user))).toBe(false);
  expect(stdout + readFileSync(person.config, 'utf8')).not.toContain(PASSWORD);
  expect(modeOf(join(person.folder, person.saved()[0].password.file))).toBe(0o600);

  expect((await person.run(['sweep'])).status).toBe(0);
  expect(await box.owner.where(spam)).toEqual(['Junk']);
  const again = await person.run(['add', ...flagsFor(box), '--name', 'other', '--password-stdin'], typed);
  expect(again).toMatchObject({ status: 2, stderr: expect.stringContaining('already the account') });
});

test('a config keeps its comments, mode and link, and what its defaults give is not repeated', async () => {
  const [box, person] = [await freshMailbox({ past: false }), await newPerson()];
  const { host, port, user } = box.user;
  const before = `// mine\n{ "defaults": ${JSON.stringify({ host, port, tls: 'none' })}, /* none yet */ "accounts": [`;
  const real = join(person.folder, 'real.json');
  writeFileSync(real, `${before}] }`);
  chmodSync(real, 0o640);
  symlinkSync(real, person.config);

  const command = `${process.execPath} -p "'${PASSWORD}'"`;
  const { stdout } = await person.run(['add', user, '--password-command', command]);
  expect(stdout).toContain('cannot judge yet');
  expect(readFileSync(real, 'utf8').startsWith(before)).toBe(true);
  expect(person.saved()).toEqual([{ user, password: { command: [process.execPath, '-p', `'${PASSWORD}'`] } }]);
  expect([modeOf(real), lstatSync(person.config).isSymbolicLink()]).toEqual([0o640, true]);
});

test('accounts added at the same time are all saved', async () => {
  const boxes = [await freshMailbox({ past: false }), await freshMailbox({ past: false })];
  const person = await newPerson();
  await Promise.all(boxes.map((box) => person.run(['add', ...flagsFor(box), '--password-stdin'], typed)));
  expect(person.saved()).toHaveLength(2);
});

test('a mailbox that is in the config is not added again under another port', async () => {
  const person = await newPerson();
  writeFileSync(
    person.config,
    JSON.stringify({ accounts: [{ host: 'mail.example.org', user: 'ann', password: 'x' }] }),
  );
  const args = ['add', 'ann', '--name', 'two', '--host', 'mail.example.org:143', '--password-stdin'];
  expect((await person.run(args, typed)).stderr).toContain('already the account "ann"');
});

test('a refused password leaves nothing behind', async () => {
  const [box, person] = [await freshMailbox({ past: false }), await newPerson()];
  const { status, stderr } = await person.run(['add', ...flagsFor(box), '--password-stdin'], { input: 'wrong-one' });
  expect(status).toBe(1);
  expect(stderr).toMatch(/refused the password.*Nothing was saved/s);
  expect(readdirSync(person.folder)).toEqual([]);
});

test.for([
  ['', 'give the address'],
  ['ann@example.org --password-env PW', 'name its IMAP server with --host'],
  ['ann@gmail.com', 'needs an app password'],
  ['ann@hosted.example --password-env PW', 'Microsoft takes no passwords'],
  ['ann@example.org --host localhost --port imap', '--port must be a whole number'],
  ['ann@example.org --password=s3cret', 'other users can see a command line'],
  ['ann@example.org --password-env A --password-file B', 'cannot be used with'],
])('"add %s" without a terminal is told: %s', async ([args, words]) => {
  const person = await newPerson({ exchangers: { 'hosted.example': ['hosted-example.mail.protection.outlook.com'] } });
  const { status, stderr } = await person.run(['add', ...args.split(' ').filter(Boolean)]);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(words) });
  expect(stderr).not.toContain('s3cret');
});

test('no password goes unasked to a server that DNS places in another domain', async () => {
  const person = await newPerson({ exchangers: { '_imaps._tcp.example.org': ['imap.other.example:993'] } });
  const { status, stderr } = await person.run(['add', 'ann@example.org', '--password-stdin', '--yes'], typed);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('--host imap.other.example:993') });
});

describeOnDovecot('with a private certificate', () => {
  test('a server that the domain announces is shown first, and saved', async () => {
    const box = await freshMailbox({ past: false, certificate: 'good' });
    const { user, port, ca } = box.user;
    const exchangers = { '_imap._tcp.example.org': [`localhost:${port}`] };
    const [person, other] = [await newPerson({ exchangers }), await newPerson({ exchangers })];
    const { stdout } = await person.run(['add', user, '--ca', ca, '--password-stdin'], typed);
    expect(stdout).toMatch(new RegExp(`^DNS says .* localhost:${port}\\.\\nLogged in`));
    expect(person.saved()).toMatchObject([{ host: 'localhost', port, tls: 'starttls' }]);

    const wizard = other.atTerminal(['add', user, '--ca', ca]);
    await wizard.reply(`localhost:${port}. Log in there?`);
    await wizard.reply('Password for', PASSWORD);
    await wizard.see('Save this account');
  });

  test('the refusal names --ca, and with it a provider found by its MX record is saved in full', async () => {
    const box = await freshMailbox({ past: false, certificate: 'self-signed' });
    const person = await newPerson({ exchangers: { 'example.org': ['mail.protonmail.ch'] } });
    const { user, port, ca } = box.user;
    const args = ['add', user, '--port', String(port), '--password-stdin'];
    expect((await person.run(args, typed)).stderr).toContain('set --ca');
    await person.run([...args, '--ca', ca], typed);
    expect(person.saved()).toMatchObject([{ user, host: '127.0.0.1', port, tls: 'starttls', ca }]);
  });
});
