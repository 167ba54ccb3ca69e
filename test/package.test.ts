import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratchFolder } from './support/cli.ts';
import { freshMailbox } from './support/fixture.ts';

/** npm may have to download every dependency. */
const SLOW = { timeout: 300_000 };
const QUICKLY = ['--prefer-offline', '--no-audit', '--no-fund'];

/** `npm test` and git hooks set variables that would point these programs back at this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(GIT_|npm_(package|lifecycle|config_local_prefix))/.test(name)),
);

async function run(cwd, program, ...args) {
  return (await promisify(execFile)(program, args, { cwd, env })).stdout;
}

/** What a clone would hold, so that building it leaves this checkout alone. */
async function copyOfSources() {
  const folder = scratchFolder();
  const files = (await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  for (const file of files.filter((file) => file && existsSync(file))) cpSync(file, join(folder, file));
  return folder;
}

/** Installs mailsweep in an empty project, then adds an account and sweeps it. */
async function expectInstallToSweep(source) {
  const project = join(scratchFolder(), 'project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  await run(project, 'npm', 'install', ...QUICKLY, source);

  const box = await freshMailbox();
  const [spam, ham] = [box.post.spam(), box.post.ham()];
  await box.user.fill('INBOX', [spam, ham]);
  const { user, password, host, port } = box.user;
  writeFileSync(join(project, 'password'), password);
  const mailsweep = (...args) => run(project, 'node_modules/.bin/mailsweep', '--config', 'accounts.json', ...args);
  await mailsweep('add', user, '--host', `${host}:${port}`, '--tls', 'none', '--password-file', 'password');
  await mailsweep('sweep');
  expect([await box.owner.where(spam), await box.owner.where(ham)]).toEqual([['Junk'], ['INBOX']]);
  expect(await mailsweep('check')).toContain('every 5 minutes');
  const { $schema } = JSON.parse(readFileSync(join(project, 'accounts.json'), 'utf8'));
  expect(existsSync(new URL($schema))).toBe(true);
}

test('the packed package holds only what runs, and sweeps a mailbox', SLOW, async () => {
  const sources = await copyOfSources();
  symlinkSync(resolve('node_modules'), join(sources, 'node_modules'));
  const [{ filename, files }] = JSON.parse(await run(sources, 'npm', 'pack', '--json', '--foreground-scripts=false'));
  const paths = files.map(({ path }) => path);
  expect(paths).toEqual(expect.arrayContaining(['LICENSE', 'accounts.example.json', 'accounts.schema.json']));
  const wanted = /^(dist\/(?!.*\.(map|ts)$).*|package\.json|LICENSE|(README|CHANGELOG)\.md|accounts\.\w+\.json)$/;
  expect(paths.filter((path) => !wanted.test(path))).toEqual([]);
  await expectInstallToSweep(join(sources, filename));
});

test('installed from a git URL, it builds itself and sweeps a mailbox', SLOW, async () => {
  const sources = await copyOfSources();
  const git = (...args) => run(sources, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '--no-verify', '--message', 'Sources');
  await expectInstallToSweep(`git+${pathToFileURL(sources)}`);
});
