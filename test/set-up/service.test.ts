import { execFile, spawnSync } from 'node:child_process';
import { copyFileSync, linkSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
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
  // Which options Node has depends on its version.
  expect(command).not.toMatch(/node'? '?--/);
});

test('each schedule gets a cron line of its own, in a form that cron knows', async () => {
  const bob = { ...ANN, name: 'bob b', schedule: '30 0 8 ? * Wednesday' };
  const { stdout } = await (await personWith(ANN, bob)).run(['service', 'cron']);
  expect(stdout).toMatch(/^\*\/5 \* \* \* \* .* -- ann\n0 8 \* \* wed .* -- 'bob b'\n$/);
});

test.for(['0 8 L * *', '0 22-2 * * *', '0 8 * * Fri-Mon'])('no cron line is made of "%s"', async (schedule) => {
  const refused = await (await personWith({ ...ANN, schedule })).run(['service', 'cron']);
  expect(refused).toMatchObject({ status: 2, stdout: '' });
});

test.for([
  ['Homebrew', 'Cellar/node@22/22.6.0_1', 'opt/node@22'],
  ['fnm', 'node-versions/v22.6.0/installation', 'aliases/default'],
  ['nvm', 'versions/node/v22.6.0', 'current'],
  ['mise', 'installs/node/22.6.0', 'installs/node/lts'],
  ['a link on the PATH', 'node-v22.6.0-linux-x64', 'local'],
  ['nothing but a link for this shell', 'node-versions/v22.6.0/installation', 'fnm_multishells/1_2', 'versioned'],
])('under %s, the path of Node is one that outlasts an upgrade, or it says so', async ([, versioned, link, none]) => {
  const root = realpathSync(scratchFolder());
  const node = join(root, versioned, 'bin/node');
  for (const path of [node, join(root, link)]) mkdirSync(dirname(path), { recursive: true });
  try {
    linkSync(process.execPath, node);
  } catch {
    copyFileSync(process.execPath, node);
  }
  symlinkSync(join(root, versioned), join(root, link));
  const { config } = await personWith({ ...ANN, password: 'x' });
  const env = { PATH: /local|shells/.test(link) ? join(root, link, 'bin') : dirname(node) };
  const args = [inject('cli'), '--config', config, 'service', 'cron'];
  const { stdout, stderr } = await promisify(execFile)(node, args, { env });
  expect(stdout.split(' ')[5]).toBe(none ? node : join(root, link, 'bin/node'));
  expect(stderr.includes('when you upgrade')).toBe(Boolean(none));
});
