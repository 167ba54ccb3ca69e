import { readdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { freePort } from '../support/daemon.ts';
import { describeOnDovecot, freshMailbox } from '../support/fixture.ts';
import { daysAgo } from '../support/mailbox.ts';
import { PASSWORD } from '../support/server.ts';
import { newPerson } from './person.ts';

test('an account with little mail, no Junk and a plain server passes with notes, and nothing is changed', async () => {
  const box = await freshMailbox({ past: false, moves: 'neither', hide: ['IDLE'], folders: { junk: null } });
  box.settings.schedule = '@hourly';
  const { status, stdout } = await (await newPerson()).run(['check', '--config', box.config()]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/note +capabilities .*no IDLE.*no MOVE or UIDPLUS/);
  expect(stdout).toMatch(/ok +folders .*"Junk", which the first sweep will create/);
  expect(stdout).toMatch(/note +readiness +not judging yet/);
  expect(stdout).toMatch(/ok +schedule +every hour.* next at [\d-]{10} \d\d:00/);
  expect(await box.owner.folders()).not.toContain('Junk');
  expect(readdirSync(box.folder)).toEqual(['accounts.json']);
});

describeOnDovecot('folder by folder', () => {
  test('it says what was found, and names a folder that cannot be read', async () => {
    const box = await freshMailbox({ past: { ham: 3, spam: 2 } });
    const read = () => [box.post.ham({ flags: ['\\Seen'], date: daysAgo(20) })];
    for (const folder of ['Archive', 'Locked']) await box.user.fill(folder, read());
    box.proxy.refuse(/^EXAMINE "?Locked/, 'NO Not yours');
    const { status, stdout } = await (await newPerson()).run(['check', '--config', box.config()]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/found +INBOX \(swept\): 3 messages, 3 good to learn from/);
    expect(stdout).toMatch(/found +Junk: 2 messages, 2 spam to learn from/);
    expect(stdout).toMatch(/found +Archive \(filed mail\): 1 message, 1 good to learn from/);
    expect(stdout).toMatch(/note +warning +.*Locked.*Not yours/);
  });
});

describeOnDovecot('among many accounts', () => {
  test('each failure is put down to its step with a remedy, and the good account is checked all the same', async () => {
    const [box, person] = [await freshMailbox({ certificate: 'good' }), await newPerson()];
    await box.user.fill('INBOX', [box.post.spam()]);
    const { host, user, port, tlsPort, ca } = box.user;
    const faults = [
      [{ password: { env: 'MAILSWEEP_NOT_SET' } }, 'credentials', 'export it'],
      [{ port: await freePort() }, 'connection', 'Check "host" and "port"'],
      [{ ca: undefined }, 'tls', 'set "ca"'],
      [{ port }, 'tls', '"starttls"'],
      [{ password: 'wrong-one' }, 'login', 'app password'],
      [{ sweepFolders: ['Lists'] }, 'folders', 'Correct "sweepFolders"'],
    ];
    const good = { host, port: tlsPort, ca, user, password: PASSWORD };
    const accounts = [{}, ...faults.map(([fault]) => fault)].map((fault, n) => ({ name: `a${n}`, ...good, ...fault }));
    writeFileSync(person.config, JSON.stringify({ accounts }));

    const { status, stdout } = await person.run(['check', '--json']);
    const [first, ...others] = JSON.parse(stdout).accounts;
    expect(status).toBe(1);
    expect(Object.fromEntries(first.findings.map(({ topic, detail }) => [topic, detail]))).toMatchObject({
      tls: expect.stringMatching(/^TLSv1\.\d, certificate verified/),
      login: user,
      capabilities: expect.stringContaining('IDLE, MOVE, UIDPLUS'),
      readiness: expect.stringContaining('would move 1 message'),
      schedule: expect.stringContaining('every 5 minutes'),
    });
    expect(others.map(({ findings }) => findings.filter(({ outcome }) => outcome === 'failed'))).toMatchObject(
      faults.map(([, topic, remedy]) => [{ topic, detail: expect.stringContaining(remedy) }]),
    );
    expect(stdout).not.toMatch(new RegExp(`${PASSWORD}|wrong-one`));
  });
});
