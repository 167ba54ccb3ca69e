import { expect, test } from 'vitest';
import { measureHabit } from '../../src/evaluate/habit-measures.ts';
import { HABITS } from '../../src/evaluate/habits.ts';
import { playHabit, ReplayMailbox } from '../../src/evaluate/owner.ts';
import { Lessons } from '../../src/learning/lessons.ts';
import { identityOf } from '../../src/mail/identity.ts';
import { several } from '../scenarios/steps.ts';
import { spamAssassinCorpus } from '../support/corpus.ts';
import { junkedByProvider } from '../support/junked.ts';
import { Post } from '../support/post.ts';

const corpus = spamAssassinCorpus();
const messages = corpus.slice(4000, 4700).map(({ label, raw }) => ({ label, raw }));
const calendar = { history: 400, perDay: 60 };

test.each([
  ['deletes', 0.8],
  ['reads-all', 0.8],
  ['never-reads', 0.8],
  ['inbox-zero', 0.8],
  ['empty-junk-deletes', 0.5],
])('an owner whose habit is %s has spam caught, and keeps good mail', async (name, share) => {
  const deliveries = await playHabit(HABITS[name], messages, new ReplayMailbox(), calendar);
  const { hamMoved, spam, spamCaught } = measureHabit(deliveries);
  expect(spamCaught / spam).toBeGreaterThan(share);
  expect(hamMoved).toBeLessThanOrEqual(2);
});

test('good mail that a careless provider junks is listed as probably good, and hardly any of its spam', async () => {
  const box = new ReplayMailbox();
  const { hamMoved } = measureHabit(await playHabit(HABITS['careless-provider'], messages, box, calendar));
  const listedShare = async (label) => {
    const { junked, listed } = await junkedByProvider(box, messages, label);
    expect(junked).toBeGreaterThan(15);
    return listed / junked;
  };
  expect(await listedShare('ham')).toBeGreaterThanOrEqual(0.8);
  expect(await listedShare('spam')).toBeLessThanOrEqual(0.02);
  expect(hamMoved).toBeLessThanOrEqual(2);
});

test.each(['inbox-zero', 'careless-provider'])(
  'under the habit %s, newsletters that read like spam are not learnt as spam',
  async (name) => {
    const later = corpus.slice(1600, 3600).map(({ label, raw }) => ({ label, raw }));
    const box = new ReplayMailbox();
    await playHabit(HABITS[name], later, box, { history: 900, perDay: 200 });
    const lessons = await Lessons.open(box.dir);
    const good = later.filter(({ label }) => label === 'ham');
    expect(good.filter(({ raw }) => lessons.get(identityOf(raw))?.label === 'spam').length).toBeLessThanOrEqual(3);
  },
);

test('rescueJunk brings back good mail of known senders, and no spam, even from their own addresses', async () => {
  const post = new Post();
  const verified = (label, n) => {
    const domain = `firm${n % 5}.org`;
    const results = `Authentication-Results: mx.example.org; dmarc=pass header.from=${domain}\r\n`;
    return { label, raw: Buffer.concat([Buffer.from(results), post[label]({ from: `pat@${domain}` }).raw]) };
  };
  const past = [
    ...several(40, (n) => verified('ham', n)),
    ...several(30, () => ({ label: 'spam', raw: post.spam().raw })),
  ];
  const later = several(20, (n) => verified(n % 2 ? 'spam' : 'ham', n));
  const box = new ReplayMailbox({ rescueJunk: true });
  const habit = { ...HABITS.deletes, junked: { ham: 1, spam: 1 } };
  await playHabit(habit, [...past, ...later], box, { history: past.length, perDay: 10 });
  for (const message of later) expect(await box.isInJunk(message)).toBe(message.label === 'spam');
});

test('a folder of newsletters that read like spam is learnt as good, and one of spam is not', async () => {
  const box = new ReplayMailbox();
  const fill = (folder, mail, flags = ['\\Seen']) => {
    if (!box.folders.has(folder)) box.addFolder(folder);
    for (const message of mail) box.add(folder, { message, flags, received: 0 });
  };
  const [ham, spam] = ['ham', 'spam'].map((wanted) => messages.filter(({ label }) => label === wanted));
  fill('INBOX', ham.slice(0, 60));
  fill('Junk', spam.slice(0, 50), []);
  fill('Odds', spam.slice(50, 100));
  fill('Ends', corpus.filter(({ path }) => path.includes('hard-ham')).slice(0, 80));
  const { past } = await box.sweep(Date.now());
  const learnt = Object.fromEntries(past.map(({ folder, ham }) => [folder, ham]));
  expect(learnt.Odds).toBe(0);
  expect(learnt.Ends).toBeGreaterThan(60);
});
