import { describe, expect, test } from 'vitest';
import { plainText } from '../../src/learning/filter/plain-text.ts';
import { openFilter } from '../../src/learning/filter.ts';
import { chooseHam, interleave, PAST_MAIL } from '../../src/learning/past-mail.ts';
import { Post } from '../support/post.ts';
import { afterLessons, afterPast, exampleOf, madeUp, movedBy } from './fusion-lessons.ts';

const post = new Post();
const past = [...(await madeUp(post, 'ham', 60)), ...(await madeUp(post, 'spam', 40))];

test('a new account says what it lacks, until it has ten good messages', async () => {
  const filter = await openFilter('fusion', 'normal');
  expect(filter.missing()).toBe('10 good messages (read mail)');
  for (const example of past) filter.pretrain(example);
  await filter.learn(past.slice(0, 9));
  expect(filter.missing()).toBe('1 more good message (read mail)');
  await filter.learn([past[9]]);
  expect((await openFilter('fusion', 'normal', filter.save())).missing()).toBeUndefined();
});

test.each([
  ['absent', () => undefined],
  ['not an object', () => 'model'],
  ['of another classifier', (saved) => ({ ...saved, maker: saved.maker.replace('fusion', 'naive-bayes') })],
  ['of another revision', (saved) => ({ ...saved, maker: saved.maker.replace(/\d/, '0') })],
  ['empty', (saved) => ({ ...saved, model: null })],
  ['missing a part', (saved) => ({ ...saved, model: { ...saved.model, calibration: undefined } })],
  ['changed in one character', (saved) => JSON.parse(JSON.stringify(saved).replace('AAAAAAAA', 'AAAABAAA'))],
])('a saved model that is %s is set aside for a blank one', async (_, damage) => {
  const filter = await openFilter('fusion', 'normal', damage((await afterPast(past)).save()));
  expect(filter.restored).toBe(false);
  expect(filter.judge(past[0].excerpt).text).toBe(0);
});

test('a long rebuild lets timers run', async () => {
  let beaten = false;
  function* untilBeaten() {
    for (let n = 0; n < 100_000 && !beaten; n++) yield past[n % past.length];
  }
  const filter = await openFilter('fusion', 'normal');
  setTimeout(() => {
    beaten = true;
  });
  await filter.learn(untilBeaten());
  expect(beaten).toBe(true);
});

test.each([
  '***SPAM*** %',
  '*****SPAM(5.2)***** %',
  '[SPAM] %',
  '[Спам] %',
  '{Spam?} %',
  '(SPAM) %',
  'SPAM: %',
  'Possible spam (7.1): %',
  '++Verdacht++ %',
  '% [SPAM]',
])('the subject tag in "%s" counts for nothing', async (tagged) => {
  const filter = await afterPast(past);
  for (const subject of ['$5000 a week', '[offers] Act now', '*FREE* pills', '']) {
    const plain = { ...past.at(-1).excerpt, subject };
    expect(filter.judge({ ...plain, subject: tagged.replace('%', () => subject) })).toEqual(filter.judge(plain));
  }
});

const alike = await madeUp(post, 'ham', 100);
const SCRIPTS = {
  Chinese: [
    '明天开会 请看附件 项目进度 周末回家 谢谢你的帮助 报告已修改',
    '代开发票 优惠促销 免费领取 点击链接 快速贷款 恭喜中奖',
  ],
  Japanese: [
    '明日の会議 資料を送ります お疲れ様です 確認しました 来週の予定',
    '今すぐ登録 完全無料 出会いの広場 高収入 当選しました',
  ],
  Thai: ['ประชุมพรุ่งนี้ ขอบคุณครับ รายงานเสร็จแล้ว กลับบ้าน เอกสารแนบ', 'สมัครฟรี เงินด่วน โบนัสคาสิโน คลิกเลย รับรางวัล'],
  Russian: [
    'встреча, завтра, отчёт, спасибо, вложение, проект,',
    'скидка, рассылка, кредит, выигрыш, бесплатно, казино,',
  ],
};

test.each(Object.entries(SCRIPTS))('%s text alone tells spam from good mail, and explains why', async (_, texts) => {
  const written = (label, text, first, count) => {
    const phrases = text.split(' ');
    const prose = (n) =>
      Array.from({ length: 12 }, (_, k) => phrases[((n + k) ** 2 * (k + n + 3) + k) % phrases.length]);
    return Array.from({ length: count }, (_, n) => {
      const excerpt = { ...alike[first + n].excerpt, subject: '', text: prose(first + n).join('') };
      return { label, strong: false, excerpt };
    });
  };
  const filter = await afterPast([...written('ham', texts[0], 0, 40), ...written('spam', texts[1], 40, 40)]);
  const spam = written('spam', texts[1], 90, 10);
  expect(movedBy(filter, [...written('ham', texts[0], 80, 10), ...spam])).toEqual(spam);
  const [top] = filter.explain(spam[0].excerpt, 3);
  expect(top.weight).toBeGreaterThan(0);
  expect(spam[0].excerpt.text).toContain(top.feature);
});

test('an explanation gives whole words of the message, heaviest first, and as many each way as were asked', async () => {
  const text = 'Claim your CASINO bonus, guaranteed! We could talk about it after the seminar, I think.';
  const { excerpt } = await exampleOf('ham', post.ham({ text }));
  const evidence = (await afterPast(past)).explain(excerpt, 3);
  const weights = evidence.map(({ weight }) => Math.abs(weight));
  expect(weights).toEqual(weights.toSorted((a, b) => b - a));
  expect(evidence.filter(({ weight }) => weight < 0)).toHaveLength(3);
  const guilty = evidence.filter(({ weight }) => weight > 0).map(({ feature }) => feature);
  expect(guilty).toHaveLength(3);
  expect(['Claim', 'your', 'CASINO', 'bonus', 'guaranteed!']).toEqual(expect.arrayContaining(guilty));
});

test('a message with nothing in it is judged, and stays', async () => {
  const { excerpt } = await exampleOf('ham', { raw: Buffer.alloc(0) });
  const { score, spam } = (await afterPast(past)).judge(excerpt);
  expect([Number.isFinite(score), spam]).toEqual([true, false]);
});

test('the good mail chosen from the past has every rare sender, and of a busy list the newest', () => {
  const pool = Array.from({ length: PAST_MAIL.hamPool }, (_, n) => n);
  const chosen = chooseHam(pool, (n) => (n < 10 ? `sender ${n}` : 'list'));
  expect(chosen).toEqual([...pool.slice(0, 10), ...pool.slice(10 - PAST_MAIL.ham)]);
});

test('interleaving spreads the shorter list evenly and keeps both orders', () => {
  expect(interleave([...'abcdef'], [...'XY']).join('')).toBe('abXcdeYf');
});

test('a year that only Junk mentions is no sign of spam', async () => {
  const dated = (example, year) => ({
    ...example,
    excerpt: { ...example.excerpt, text: `© ${year} ${example.excerpt.text}` },
  });
  const filter = await afterPast(past.map((example) => dated(example, example.label === 'ham' ? 2026 : 2027)));
  expect(filter.judge(dated(past[0], 2027).excerpt)).toEqual(filter.judge(dated(past[0], 2026).excerpt));
});

// People rescue mail that looks just like spam. That must protect its like, not blind the filter to all spam.
test.each([true, false])('one spam-like good lesson (strong: %s) does not outweigh 40 spam lessons', async (strong) => {
  const filter = await afterPast(past);
  const [stray, ...later] = await madeUp(post, 'spam', 41);
  await filter.learn([{ ...stray, label: 'ham', strong }]);
  expect(movedBy(filter, later).length).toBeGreaterThanOrEqual(34);
});

describe.each(['ham', 'spam'])('of near-copies of mail that looks like %s', (look) => {
  const original = post[look]();
  const correction = (label) => exampleOf(label, post.again(original), true);

  // A rebuild spreads each label evenly, so later lessons of one label bring its correction forward.
  test.each([
    ['spam', 'ham'],
    ['ham', 'spam'],
  ])('one corrected as %s and the next as %s follow the later word after a rebuild', async (first, last) => {
    const lessons = [...past, await correction(first), await correction(last), ...(await madeUp(post, last, 30))];
    const { excerpt } = await correction(last);
    expect((await afterLessons(lessons)).judge(excerpt).spam).toBe(last === 'spam');
  });

  test("the owner's rescue outranks a later drag in an account that shares its lessons", async () => {
    const lessons = [...past, await correction('ham'), { ...(await correction('spam')), shared: true }];
    expect((await afterLessons(lessons)).judge((await correction('ham')).excerpt).spam).toBe(false);
  });
});

test('a lesson moves the score of its text less when it is inferred, or shared by another account', async () => {
  const lesson = await exampleOf('spam', post.spam({ text: 'Orchard lanterns and copper violins, delivered weekly.' }));
  const scoreAfter = async (kind) => {
    const filter = await afterPast(past);
    await filter.learn([{ ...lesson, label: 'ham', ...kind }]);
    return filter.judge(lesson.excerpt).text;
  };
  const seen = await scoreAfter({ grade: 'seen' });
  expect(await scoreAfter({ grade: 'inferred' })).toBeGreaterThan(seen);
  expect(await scoreAfter({ grade: 'seen', shared: true })).toBeGreaterThan(seen);
});

test('styled letters, invisible characters and letters of another script read as the plain words', async () => {
  const filter = await afterPast(past);
  const scoreOf = (text) => filter.judge({ ...past[0].excerpt, text }).text;
  for (const text of ['𝗰𝗮𝘀𝗶𝗻𝗼 ｂｏｎｕｓ', 'ca\u200bsino bo\u2060nus', '\u0441\u0430sin\u043e b\u03bfnus']) {
    expect(scoreOf(text)).toBe(scoreOf('casino bonus'));
  }
  expect(plainText('сор и κόπος')).toBe('сор и κόπος');
});

test('words like "the" and "to" are not offered as evidence', async () => {
  const filter = await afterPast(past);
  const offered = past
    .flatMap(({ excerpt }) => filter.explain(excerpt, 200))
    .map(({ feature }) => feature.toLowerCase());
  expect(offered.length).toBeGreaterThan(1000);
  expect(offered.filter((word) => /^(?:the|to|and|of|your|received:|[\d.]+)$/.test(word))).toEqual([]);
});
