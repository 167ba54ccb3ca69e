import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { printable } from '../../src/base/printable.ts';
import { DAY, timeText } from '../../src/base/time.ts';
import { highlight } from '../../src/web/highlight.ts';
import { messagePage } from '../../src/web/pages/message.ts';
import { afterASweep } from '../review/desk.ts';
import { scratchFolder } from '../support/cli.ts';
import { freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { tenThousand, writeVerdicts } from './records.ts';
import { about, siteFor, subjectsIn, textOf } from './site.ts';

function accountWith(name, verdicts) {
  const stateDir = scratchFolder();
  writeVerdicts(stateDir, verdicts);
  return { account: { name, stateDir } };
}

const clear = (score) => Array.from({ length: 9 }, () => ({ subject: 'clear', score }));

test('close calls come first, ranked across accounts whose scores have different scales', async () => {
  const old = { subject: 'old', score: 0.001, at: Date.now() - 40 * DAY };
  const small = [old, ...clear(-1), { subject: 'second', score: 0.1 }, { subject: 'plain spam', score: 1 }];
  const large = [...clear(-100), { subject: 'third', score: 20 }, { subject: 'first', score: -2 }];
  const { get } = await siteFor(accountWith('small', small), accountWith('large', large));
  const [calls, moves] = (await get()).body.split('id="moves"');
  expect(subjectsIn(calls)).toEqual(['first', 'second', 'third']);
  expect(calls.match(/(?<=>)(Not spam|Spam)(?=<\/button)/g)).toEqual(['Spam', 'Not spam', 'Not spam']);
  expect(subjectsIn(moves)).toEqual(['plain spam']);
});

test('full histories are merged, searched and given 50 rows at a time', async () => {
  const { get } = await siteFor(accountWith('home', tenThousand('home')), accountWith('a&b', tenThousand('work')));
  const listed = async (query) => subjectsIn((await get(`history?${query}`)).body);
  expect(textOf(await get('history'))).toMatch(/20,000 entries.*Page 1 of 400/s);
  const [first, second] = [await listed(''), await listed('page=2')];
  expect(first.slice(0, 2).sort()).toEqual(['home 9999.', 'work 9999.']);
  expect(new Set([...first, ...second]).size).toBe(100);
  expect(await listed('page=nonsense')).toEqual(first);
  expect(await listed('page=999')).toContain('home 0.');
  expect(await listed('q=WORK+1234.')).toEqual(['work 1234.']);
  expect((await listed('show=moved&account=a%26b')).slice(0, 2)).toEqual(['work 9999.', 'work 9996.']);
  expect((await get('history?show=moved&account=a%26b')).body).toContain('show=moved&amp;account=a%26b&amp;until=');
  expect(textOf(await get('history?q=absent'))).toContain('Nothing matches');
});

test('the events of one sweep are spread over pages with none lost or doubled', async () => {
  const sweepOf = (name) =>
    Array.from({ length: 60 }, (_, n) => ({ subject: `${name} ${n}`, score: 1, at: n < 5 ? 1000 : 2000 }));
  const { get } = await siteFor(accountWith('home', sweepOf('home')), accountWith('work', sweepOf('work')));
  const pages = await Promise.all([1, 2, 3].map(async (page) => subjectsIn((await get(`history?page=${page}`)).body)));
  expect([pages.map(({ length }) => length), new Set(pages.flat()).size]).toEqual([[50, 50, 20], 120]);
});

test('mail that arrives while the history is being read shifts no row onto the next page', async () => {
  const verdicts = Array.from({ length: 70 }, (_, n) => ({ subject: `old ${n}`, score: 1, at: 1000 + n }));
  const box = accountWith('home', verdicts);
  const { get } = await siteFor(box);
  const [, next] = /href="(history[^"]*)">Next/.exec((await get('history')).body);
  writeVerdicts(box.account.stateDir, [...verdicts, { subject: 'new', score: 1 }]);
  expect(subjectsIn((await get(next.replaceAll('&amp;', '&'))).body)[0]).toBe('old 19');
  expect(subjectsIn((await get('history')).body)[0]).toBe('new');
});

test('an open row gives the sender, recipient and date, the alt text of an image, and says what was cut short', async () => {
  const box = await sweptMailbox({ past: { ham: 0, spam: 0 } });
  const date = new Date(Date.now() - DAY);
  const image = box.post.spam({
    date,
    text: '<img src="cid:a" width="600" height="400" alt="Spring bulbs at half price">',
    headers: { From: '=?utf-8?b?Wm/Dqw==?= <z@example.net>' },
  });
  const long = box.post.ham({ text: 'A long letter. '.repeat(1000) });
  await box.owner.deliver([image, long]);
  await box.sweep();
  const { get } = await siteFor(box);
  const text = textOf(await get(`message${about(box, image)}`));
  expect(text).toMatch(
    new RegExp(`FromZoë &lt;z@example.net&gt;\\s*Toann@example.org\\s*Date${timeText(date.getTime())}`),
  );
  expect(text).toContain('Spring bulbs at half price');
  expect(text).not.toMatch(/=\?utf-8|Date: \+0000|cut short/);
  expect(textOf(await get(`message${about(box, long)}`))).toContain('cut short');
});

test('marks of direction stay, isolated, and an override does not', async () => {
  const subjects = ['\u200fשלום\u200e!', '\u202bمرحبا\u202c', 'a\u2069\u2067b', '\u202egpj.exe'];
  const { get } = await siteFor(
    accountWith(
      'home',
      subjects.map((subject) => ({ subject, score: 1 })),
    ),
  );
  expect(subjectsIn((await get('history')).body).reverse()).toEqual([subjects[0], subjects[1], 'ab', '\ufffdgpj.exe']);
  expect(subjects.map(printable)).toEqual(['שלום!', 'مرحبا', 'ab', '\ufffdgpj.exe']);
});

test('the charts count what was kept, moved, missed and rescued', async () => {
  const { box, spam, ham } = await afterASweep();
  const { get, post } = await siteFor(box);
  expect(textOf(await get('accounts'))).toContain('0 missed');
  await post(`not-spam${about(box, spam)}`);
  await post(`spam${about(box, ham)}`);
  expect(textOf(await get('accounts'))).toMatch(
    /(?<!: )0 kept.*(?<!: )1 moved.*(?<!: )1 missed.*(?<!: )1 rescued.*1 under.*2 over/s,
  );
});

test('an account that is failing, learning or damaged says so and what to do, and hides no other', async () => {
  const failing = await freshMailbox({ past: false, settings: { name: 'failing', password: 'not-this-one' } });
  await failing.sweep();
  const learning = await sweptMailbox({ past: { ham: 3, spam: 0 }, settings: { name: 'learning' } });
  const damaged = accountWith('damaged', []);
  writeFileSync(join(damaged.account.stateDir, 'ledger.json'), '{');
  const { get } = await siteFor(learning, failing, damaged);
  for (const path of ['', 'accounts']) {
    const text = textOf(await get(path));
    expect(text).toMatch(/Failing.*refused the password.*mailsweep check failing/s);
    expect(text).toMatch(/Still learning.*It needs .*good messages/s);
    expect(text).toContain('Restore it from a backup');
  }
  const history = await get('history');
  expect(textOf(history)).toMatch(/damaged .*ledger.json is damaged/);
  expect(subjectsIn(history.body)).toHaveLength(3);
});

test('a purged message is reported, and teaches nothing', async () => {
  const { box, spam } = await afterASweep();
  const { get, post } = await siteFor(box);
  await box.owner.purge(box.junk);
  expect(await post(`not-spam${about(box, spam)}`)).toMatchObject({
    status: 410,
    body: expect.stringMatching(/purged/),
  });
  expect(textOf(await get(`message${about(box, spam)}`))).toMatch(/Not found.*scored over the cut.*no longer/s);
  expect(box.lessonOf(spam)).toBe('none');
});

test('an open row leads with its reasons, as sentences', async () => {
  const box = await sweptMailbox();
  const phish = box.post.spam({ headers: { From: 'PayPal <service@secure-check.test>' } });
  await box.owner.deliver(phish);
  await box.sweep();
  const text = textOf(await (await siteFor(box)).get(`message${about(box, phish)}`));
  expect(text).toMatch(/For spam[^\n]*PayPal[^\n]*secure-check.test.*because it scored/s);
});

test('mail that an observing account would move is offered as not spam', async () => {
  const { box, spam } = await afterASweep({ settings: { mode: 'observe' } });
  const { get, post } = await siteFor(box);
  const button = `action="not-spam${about(box, spam).replace('&', '&amp;')}"`;
  expect((await get()).body).toContain(button);
  await post(`not-spam${about(box, spam)}`);
  expect(box.lessonOf(spam)).toBe('strong ham');
  expect((await get('history')).body).not.toContain(button);
});

test('the text has its evidence marked even where the header weighs more', () => {
  const evidence = Array.from({ length: 30 }, (_, n) => ({ feature: `relay${n}`, where: 'header', weight: 9 }));
  evidence.push({ feature: 'prize', where: 'body', weight: 1 }, { feature: 'lunch', where: 'body', weight: -1 });
  const excerpt = { sender: '', subject: '', header: '', text: 'a prize lunch', attachments: [] };
  const row = { account: { name: 'home' }, event: { at: 0, action: 'kept', subject: '', sender: '' } };
  expect(String(messagePage(row, { events: [], excerpt, evidence, reasons: [] }))).toContain(
    'a <mark class="spam">prize</mark> <mark class="good">lunch</mark>',
  );
});

test.each([
  ['whole words where there are any', 'Art party', { art: 1 }, '[Art] party'],
  ['a feature with capitals only as it is', 'To go to', { To: 1 }, '[To] go to'],
  ['parts of words otherwise', 'a party', { art: -1 }, 'a p{art}y'],
  ['signs as text', 'pay $5 (now) <b>', { '$5 (now)': 1, '<b>': -1, '.*': 1 }, 'pay [$5 (now)] {&lt;b&gt;}'],
  ['an overlap by its sum', 'win\nbig', { 'win big': 1, big: -2 }, '[win<br>]{big}'],
])('highlighting marks %s', (_, text, weights, expected) => {
  const evidence = Object.entries(weights).map(([feature, weight]) => ({ feature, weight, where: 'body' }));
  const marked = String(highlight(text, evidence))
    .replace(/<mark class="spam">(.*?)<\/mark>/g, '[$1]')
    .replace(/<mark class="good">(.*?)<\/mark>/g, '{$1}');
  expect(marked).toBe(expected);
});
