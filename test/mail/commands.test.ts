import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { runCli, startCli } from '../support/cli.ts';
import { freshMailbox } from '../support/fixture.ts';
import { Post } from '../support/post.ts';
import { folderOf } from './folder.ts';
import { HOSTILE, mail, mbox, multipart } from './messages.ts';

const post = new Post();
const raws = (label, count) => Array.from({ length: count }, () => post[label]().raw);
const accountNamed = (name) => ({ name, host: '127.0.0.1', tls: 'none', user: name, password: 'unused' });

/** Files beside a config, and a way to run commands there. */
function home(files = {}, names = ['ann']) {
  const cwd = folderOf({ 'accounts.json': JSON.stringify({ accounts: names.map(accountNamed) }), ...files });
  return { cwd, run: (line, options = {}) => runCli(line.split(' '), { cwd, ...options }) };
}

async function trainedHome(files = {}) {
  const trained = home({ ham: mbox(raws('ham', 60)), spam: mbox(raws('spam', 40)), ...files });
  expect(await trained.run('train --ham ham')).toMatchObject({ status: 0 });
  expect(await trained.run('train --spam spam')).toMatchObject({ status: 0 });
  return trained;
}

test('after training, files and standard input are judged', async () => {
  const { run } = await trainedHome({ 'a.eml': post.ham().raw, 'b.eml': post.spam({ subject: 'Win' }).raw });
  const { status, stdout } = await run('classify a.eml b.eml -', { input: mbox([post.spam().raw, post.ham().raw]) });
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^ham +\S+ {2}a.eml .*\nspam +\S+ {2}b.eml {2}Win\nspam +\S+ {2}-#1 .*\nham +\S+ {2}-#2 .*\n$/,
  );
});

test('a message counts once, from whatever kind of file, with its latest label', async () => {
  const { raw } = post.spam();
  const { run } = home({ 'a.eml': raw, box: mbox([raw, post.spam().raw]) });
  expect((await run('train --spam a.eml')).stdout).toContain('ann: learnt 1 of 1 message as spam');
  expect(JSON.parse((await run('train --spam box --json')).stdout)).toMatchObject({ read: 2, learned: 1, known: 1 });
  expect((await run('train --ham', { input: raw })).stdout).toContain('learnt 1 of 1 message as ham');
});

test('a bad file does not stop the rest, and gives exit status 1', async () => {
  const { run } = home({ 'a.eml': post.spam().raw, empty: '' });
  const failed = { status: 1, stderr: expect.stringContaining('cannot read gone: no such file') };
  const trained = await run('train --spam gone empty a.eml');
  expect(trained).toMatchObject({ ...failed, stdout: expect.stringContaining('learnt 1 of 1') });
  const judged = await run('classify gone a.eml --json');
  expect(judged).toMatchObject(failed);
  expect(JSON.parse(judged.stdout)).toMatchObject({ messages: [{ path: 'a.eml' }], failures: [{ path: 'gone' }] });
});

test('with too few lessons, no message is called ham or spam', async () => {
  const { stdout, stderr } = await home().run('classify', { input: post.spam().raw });
  expect(stdout).toMatch(/^unsure /);
  expect(stderr).toContain('ann cannot judge yet');
});

test.each([
  ['train a.eml', 'either --spam or --ham'],
  ['train --spam --ham a.eml', 'either --spam or --ham'],
  ['train --spam --folder Old a.eml', 'either files or --folder'],
  ['classify a.eml', 'say which account'],
  ['train --spam a.eml --account eve', 'there is no account "eve"'],
])('"%s" is refused with the fix', async (line, fix) => {
  expect(await home({}, ['ann', 'bob']).run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(fix) });
});

test('a folder on the server is learnt once', async () => {
  const box = await freshMailbox({ past: { ham: 0, spam: 3 } });
  const args = ['train', '--spam', '--folder', 'Junk', '--json', '--config', box.config()];
  expect(JSON.parse((await runCli(args)).stdout)).toMatchObject({ read: 3, learned: 3 });
  expect(JSON.parse((await runCli(args)).stdout)).toMatchObject({ read: 3, learned: 0, known: 3 });
});

test('a subject or file name can do nothing to a terminal', async () => {
  const { run } = home({ 'in/\x1b[2J.eml': mail(['Subject: =?utf-8?Q?=1B[31m=E2=80=AEred=0Aspam?=']) });
  for (const line of ['classify in', 'classify in --json']) {
    const { stdout } = await run(line);
    expect(stdout).toContain('red');
    for (const danger of ['\x1b', '\u202e', '\nspam']) expect(stdout).not.toContain(danger);
  }
});

test('hostile messages and a 50 MB attachment are all judged within a 256 MB heap', async () => {
  const attachment = mail(['Content-Type: application/zip'], `${'A'.repeat(76)}\r\n`.repeat(680_000));
  const huge = multipart([mail(['Content-Type: text/plain'], 'Hello'), attachment]);
  const hostile = Object.entries(HOSTILE).map(([name, make]) => [`in/${name}.eml`, make()]);
  const { run } = await trainedHome({ ...Object.fromEntries(hostile), 'in/empty.eml': '', 'in/huge.eml': huge });
  const options = { nodeArgs: ['--max-old-space-size=256'], input: mbox([huge, post.ham().raw]) };
  const { status, stdout } = await run('classify in - --json', options);
  expect(status).toBe(0);
  const { messages } = JSON.parse(stdout);
  expect(messages).toHaveLength(hostile.length + 4);
  for (const { score } of messages) expect(score).toBeTypeOf('number');
});

test('classify stops quietly when its reader leaves', async () => {
  const { cwd } = home({ box: mbox(raws('ham', 3000)) });
  const { child, ended } = startCli(['classify', 'box'], { cwd });
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await ended).toMatchObject({ status: 0, stderr: expect.not.stringContaining('EPIPE') });
});

test.skipIf(availableParallelism() < 2)('a long run uses a thread and gives the same verdicts', async () => {
  const some = [...raws('ham', 25), ...raws('spam', 25)];
  const { run } = await trainedHome({ short: mbox(some), long: mbox(Array(60).fill(some).flat()) });
  // Marks each batch of excerpts that a thread sends back.
  const watch = `const { on } = MessagePort.prototype;
    MessagePort.prototype.on = function (name, listener) {
      on.call(this, name, (reply) => Array.isArray(reply?.result) && process.stderr.write('+'));
      return on.call(this, name, listener);
    };`;
  const nodeArgs = ['--import', `data:text/javascript,${encodeURIComponent(watch)}`];
  const scores = ({ stdout }) => JSON.parse(stdout).messages.map(({ score }) => score);
  const short = await run('classify short --json', { nodeArgs });
  const long = await run('classify long --json', { nodeArgs });
  expect(short.stderr).toBe('');
  expect(long.stderr).toMatch(/^\+{2,}$/);
  expect(scores(long)).toEqual(Array(60).fill(scores(short)).flat());
});
