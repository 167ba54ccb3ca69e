import { execFile, spawn } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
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

/** Installs mailsweep, then adds an account, sweeps it and opens its page. Gives the folder of all that. */
async function expectInstallToSweep(source, { global = false } = {}) {
  const project = join(scratchFolder(), 'project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  const where = global ? ['-g', '--install-links', '--prefix', project] : [];
  await run(project, 'npm', 'install', ...QUICKLY, ...where, source);
  const program = join(project, global ? 'bin/mailsweep' : 'node_modules/.bin/mailsweep');

  const box = await freshMailbox();
  const [spam, ham] = [box.post.spam(), box.post.ham()];
  await box.user.fill('INBOX', [spam, ham]);
  const { user, password, host, port } = box.user;
  writeFileSync(join(project, 'password'), password);
  const mailsweep = (...args) => run(project, program, '--config', 'accounts.json', ...args);
  await mailsweep('add', user, '--host', `${host}:${port}`, '--tls', 'none', '--password-file', 'password');
  await mailsweep('sweep');
  expect([await box.owner.where(spam), await box.owner.where(ham)]).toEqual([['Junk'], ['INBOX']]);
  expect(await mailsweep('check')).toContain('every 5 minutes');
  const { $schema } = JSON.parse(readFileSync(join(project, 'accounts.json'), 'utf8'));
  expect(existsSync(new URL($schema))).toBe(true);

  const page = spawn(program, ['--config', 'accounts.json', 'web', '--port', '0'], { cwd: project, env });
  onTestFinished(() => void page.kill());
  let shown = '';
  for (const stream of [page.stdout, page.stderr]) stream.on('data', (text) => (shown += text));
  const [link] = await vi.waitUntil(() => /http:\S+/.exec(shown), { timeout: 30_000 });
  const cookie = (await fetch(link, { redirect: 'manual' })).headers.get('set-cookie')?.split(';')[0];
  expect((await fetch(new URL('/script.js', link), { headers: { cookie } })).status).toBe(200);
  return project;
}

test('the packed package holds only what runs and its manual, and sweeps a mailbox', SLOW, async () => {
  const sources = await copyOfSources();
  symlinkSync(resolve('node_modules'), join(sources, 'node_modules'));
  const [{ filename, files }] = JSON.parse(await run(sources, 'npm', 'pack', '--json', '--foreground-scripts=false'));
  const paths = files.map(({ path }) => path);
  expect(paths).toEqual(expect.arrayContaining(['LICENSE', 'accounts.example.json', 'accounts.schema.json']));
  const code = /^dist\/(.*\.d\.ts|(?!.*\.(map|ts)$).*)$/;
  const papers = /^(docs\/.*|data\/README\.md|package\.json|LICENSE|(README|CHANGELOG)\.md|accounts\.\w+\.json)$/;
  expect(paths.filter((path) => !code.test(path) && !papers.test(path))).toEqual([]);
  const linked = paths
    .filter((path) => path.endsWith('.md'))
    .flatMap((page) => {
      const links = readFileSync(join(sources, page), 'utf8').matchAll(/\]\((?!\w+:)([^)#]+)/g);
      return [...links].map(([, target]) => [page, join(dirname(page), target)]);
    });
  expect(linked.length).toBeGreaterThan(10);
  expect(linked.filter(([, target]) => !paths.includes(target))).toEqual([]);
  const project = await expectInstallToSweep(join(sources, filename));

  const consumer = `import { classify, loadConfig, sweep } from 'mailsweep';
    const config = await loadConfig('accounts.json');
    const [{ ok }] = (await sweep(config)).accounts;
    console.log(ok, (await classify(config, Buffer.from('Subject: Lunch\\n\\nAt noon?'))).messages.length);`;
  for (const name of ['consumer.mjs', 'consumer.mts']) writeFileSync(join(project, name), consumer);
  expect(await run(project, process.execPath, 'consumer.mjs')).toBe('true 1\n');
  const types = ['--typeRoots', resolve('node_modules/@types'), '--types', 'node'];
  const strictly = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', ...types];
  await run(project, resolve('node_modules/.bin/tsc'), ...strictly, 'consumer.mts');
});

test('installed globally from a git URL, it builds itself and sweeps a mailbox', SLOW, async () => {
  const sources = await copyOfSources();
  const git = (...args) => run(sources, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '--no-verify', '--message', 'Sources');
  await expectInstallToSweep(`git+${pathToFileURL(sources)}`, { global: true });
});
