import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, inject, test } from 'vitest';
import { scratchFolder } from '../support/cli.ts';
import { findProgram } from '../support/daemon.ts';
import { freshMailbox } from '../support/fixture.ts';
import { PASSWORD } from '../support/server.ts';
import { newPerson } from './person.ts';

const ANN = { name: 'ann', host: 'localhost', user: 'ann', password: { command: ['pass', 'show', 'ann'] } };

/** The config's folder has every character that one of the formats treats specially. */
async function personWith(...accounts) {
  const folder = join(scratchFolder(), `Ann's "mail" 100%n $HOME <&>`);
  mkdirSync(join(folder, 'secrets'), { recursive: true });
  const person = await newPerson({ folder });
  writeFileSync(person.config, JSON.stringify({ accounts }));
  return person;
}

test.skipIf(!findProgram('systemd-analyze')).for([[[]], [['--system']]])(
  'systemd-analyze has nothing to say against the unit of "service systemd %s"',
  async ([flags]) => {
    const { stdout } = await (await personWith(ANN)).run(['service', 'systemd', ...flags]);
    const unit = join(scratchFolder(), 'mailsweep.service');
    writeFileSync(unit, stdout);
    const verified = spawnSync('systemd-analyze', ['verify', unit], { encoding: 'utf8' });
    expect(verified.status).toBe(0);
    expect(verified.stderr).not.toContain('mailsweep');
    expect(stdout).toMatch(/^ExecStart=.*Ann's \\"mail\\" 100%%n \$\$HOME <&>\/state" run$/m);
    expect(stdout).toContain(flags.length > 0 ? 'multi-user.target' : 'default.target');
  },
);

test('the plist holds the whole command, and the PATH that a password command needs', async () => {
  const person = await personWith(ANN);
  const document = parseDocument((await person.run(['service', 'launchd'])).stdout, { xmlMode: true });
  const strings = (parent) => DomUtils.getElementsByTagName('string', parent).map(DomUtils.textContent);
  const places = ['--config', person.config, '--state', join(person.folder, 'state')];
  expect(strings(DomUtils.getElementsByTagName('array', document))).toEqual([
    process.execPath,
    realpathSync(inject('cli')),
    ...places,
    'run',
  ]);
  expect(strings(document)).toContain(process.env.PATH);
});

test('the cron line sweeps with no environment, taking its variables from the file that it names', async () => {
  const box = await freshMailbox();
  const spam = box.post.spam();
  await box.user.fill('INBOX', [spam]);
  const person = await personWith({ ...box.settings, password: { env: 'ANN_PASSWORD' } });
  const { stdout, stderr } = await person.run(['service', 'cron'], { env: { ANN_PASSWORD: PASSWORD } });
  expect(stdout + stderr).not.toContain(PASSWORD);
  writeFileSync(/lines in (.*) \(mode/.exec(stderr)[1], `ANN_PASSWORD='${PASSWORD}'\n`);

  // As cron does: a bare % ends the command, and \% stands for %.
  const command = /^\*\/5 \* \* \* \* ((?:\\%|[^%])*)/.exec(stdout)[1].replaceAll('\\%', '%');
  await promisify(execFile)('/bin/sh', ['-c', command], { env: {}, cwd: '/' });
  expect(await box.owner.where(spam)).toEqual(['Junk']);
});

test('each schedule gets a cron line of its own, in a form that cron knows', async () => {
  const bob = { ...ANN, name: 'bob b', schedule: '30 0 8 ? * Wednesday' };
  const { stdout } = await (await personWith(ANN, bob)).run(['service', 'cron']);
  expect(stdout).toMatch(/^\*\/5 \* \* \* \* .* -- ann\n0 8 \* \* wed .* -- 'bob b'\n$/);
  const refused = await (await personWith({ ...ANN, schedule: '0 8 L * *' })).run(['service', 'cron']);
  expect(refused).toMatchObject({ status: 2, stdout: '' });
});
