import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLASSIFIER_NAMES } from '../../src/config/account.ts';
import { runCli, scratchFolder } from '../support/cli.ts';
import { Post } from '../support/post.ts';

/** A folder with 40 good messages in ham/, 20 spam in spam/, and an `index` of them. */
function corpus() {
  const folder = scratchFolder();
  const post = new Post();
  const write = (name, text) => writeFileSync(join(folder, name), text);
  for (const label of ['ham', 'spam']) mkdirSync(join(folder, label));
  const lines = Array.from({ length: 60 }, (_, n) => {
    const label = n % 3 === 1 ? 'spam' : 'ham';
    write(`${label}/${n}.eml`, post[label]().raw);
    return `${label} ${label}/${n}.eml\n`;
  });
  write('index', lines.join(''));
  const run = (line) => runCli(line.split(' '), { cwd: folder });
  return {
    folder,
    write,
    run,
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    json: async (line) => JSON.parse((await run(`${line} --json`)).stdout),
  };
}

test('the table, the JSON and the results file tell the same story, without a config', async () => {
  const { run, json, read } = corpus();
  const { status, stdout } = await run('evaluate index --results out');
  const { messages, classifiers } = await json('evaluate index');
  expect([status, messages]).toEqual([0, 60]);
  expect(classifiers).toMatchObject([{ name: 'fusion', ham: 40, spam: 20 }]);

  const [{ spamMissed, spamMisclassification, oneMinusRoca }] = classifiers;
  expect(stdout).toContain('40 ham and 20 spam');
  expect(stdout).toContain(`(${oneMinusRoca.low.toFixed(3)}-${oneMinusRoca.high.toFixed(3)})`);
  expect(spamMisclassification.percent).toBe(spamMissed * 5);
  const lines = read('out').trimEnd().split('\n');
  expect(lines.filter((line) => /^(\w+)\/\d+\.eml judge=\1 class=(ham|spam) score=[-\d.e]+$/.test(line))).toHaveLength(
    60,
  );
  expect(lines.filter((line) => line.includes('judge=spam class=ham'))).toHaveLength(spamMissed);
});

test('several classifiers each get a results file, which starts after the history', async () => {
  const { json, read } = corpus();
  const chosen = '--classifier chi-square --classifier naive-bayes --classifier chi-square';
  const { classifiers } = await json(`evaluate index ${chosen} --feedback moves --history 45 --results out`);
  expect(classifiers.map(({ name, ham, spam }) => [name, ham, spam])).toEqual([
    ['chi-square', 10, 5],
    ['naive-bayes', 10, 5],
  ]);
  for (const name of ['out.chi-square', 'out.naive-bayes']) expect(read(name)).toMatch(/^ham\/45\.eml judge=ham/);
});

test('each habit is played through sweeps, and mail that the provider junked is not counted', async () => {
  const { run, json } = corpus();
  const line = 'evaluate index --owner deletes --owner careless-provider --history 30 --per-day 10';
  const { messages, habits } = await json(line);
  expect([messages, ...habits.map(({ habit }) => habit)]).toEqual([30, 'deletes', 'careless-provider']);
  expect(habits[0]).toMatchObject({ ham: 20, hamMoved: 0, spam: 10, spamCaught: 10, lastThird: { spam: 3 } });
  expect(habits[1].spam).toBeLessThan(10);
  expect((await run(line)).stdout).toMatch(/deletes +fusion +0 of 20 +100\.0% +100\.0%/);
});

test('a pretrained classifier catches the very first spam', async () => {
  const { json } = corpus();
  const missed = async (more) =>
    (await json(`evaluate index --classifier interpolated-language-model${more}`)).classifiers[0].spamMissed;
  expect(await missed('')).toBeGreaterThan(0);
  expect(await missed(' --pretrain index')).toBe(0);
});

test('the report draws every classifier, loads nothing, and keeps a file name as text', async () => {
  const { run, read, write } = corpus();
  write('<b>&', read('index'));
  await run('evaluate <b>& --classifier all --report report.html');
  const page = read('report.html');
  // A ROC curve and three learning curves each, and a chart of scores.
  for (const name of CLASSIFIER_NAMES) {
    expect(page.split(`<g class="series ${name}">`)).toHaveLength(5);
    expect(page).toContain(`<figcaption>${name}</figcaption>`);
  }
  expect(page).toContain('Accuracy on &lt;b&gt;&amp;');
  expect(page).not.toMatch(/<script|src=|href=|url\(|NaN|Infinity|undefined/);
});

test('the report names the best classifier, gives 0% a tick of its own, and says which curves coincide', async () => {
  const { run, read } = corpus();
  const { stdout } = await run('evaluate index --classifier all --history 30 --report report.html');
  const page = read('report.html');
  for (const text of [stdout, page]) expect(text).toMatch(/Best on this mail.*fusion.*Lower is better.*one fixed cut/s);

  const hamLost = page.split('<figure>').find((figure) => figure.includes('Ham lost so far'));
  const [, height] = /<g class="series fusion">.*?,([\d.]+)"\/>/s.exec(hamLost);
  expect(new RegExp(`class="row"[^>]* y="${height}">([^<]*)`).exec(hamLost)[1]).toBe('0');
  expect(hamLost).toMatch(/fusion(, | and ).* have the same curve/);
});

test('a corpus of one message gives what can be measured, and says why not the rest', async () => {
  const { run, read, write } = corpus();
  write('index', 'ham ham/0.eml');
  const { status, stdout } = await run('evaluate index --report report.html');
  expect(status).toBe(0);
  expect(stdout).toMatch(/fusion +0\.00 +n\/a.*need spam/s);
  expect(read('report.html')).not.toMatch(/NaN|Infinity|undefined|null/);
});

test.each([
  ['ham ham/0.eml\n\njunk spam/1.eml\n', /index, line 3: expected "ham PATH" or "spam PATH"/],
  ['ham ham/0.eml\nspam gone.eml\n', /index, line 2: cannot read gone.eml/],
  ['\n', /index lists no messages/],
])('the faulty index %j is reported, and nothing is written', async (index, message) => {
  const { run, write, folder } = corpus();
  write('index', index);
  expect(await run('evaluate index --results out')).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
  expect(existsSync(join(folder, 'out'))).toBe(false);
});

test.each([
  ['evaluate', 2, /either an index file or --account/],
  ['evaluate index --account home', 2, /not both/],
  ['evaluate index --classifier bayes', 2, /naive-bayes/],
  ['evaluate index --history 1.5', 2, /whole number/],
  ['evaluate index --history 60', 2, /leaves nothing to judge/],
  ['evaluate index --owner sleeps', 2, /never-reads/],
  ['evaluate index --owner drags --feedback moves', 2, /cannot be used with/],
  ['evaluate index --owner drags --history 60', 2, /leaves nothing to judge/],
  ['evaluate index --owner drags --per-day 0', 2, /at least 1/],
  ['evaluate index --per-day 10', 2, /needs --owner/],
  ['evaluate index --results ./index', 2, /would be overwritten/],
  ['evaluate index --report nowhere/report.html', 1, /cannot write nowhere\/report.html/],
  ['evaluate index --report ham', 1, /cannot write ham/],
])('"%s" is refused before any work', async (line, status, message) => {
  expect(await corpus().run(line)).toEqual({ status, stdout: '', stderr: expect.stringMatching(message) });
});

test("an account's lessons are replayed with the labels mixed, under its own caution", async () => {
  const { run, json, write } = corpus();
  const account = { name: 'home', host: '127.0.0.1', port: 1, user: 'ann', password: 'unused', caution: 'high' };
  write('accounts.json', JSON.stringify({ accounts: [account] }));
  expect(await run('evaluate --account home')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no lessons yet/),
  });

  await run('train --ham ham');
  await run('train --spam spam');
  const { caution, classifiers } = await json('evaluate --account home --history 30');
  expect(caution).toBe('high');
  expect(classifiers).toMatchObject(CLASSIFIER_NAMES.map((name) => ({ name, ham: 20, spam: 10 })));
});
