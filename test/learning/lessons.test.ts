import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { memoryStateDir } from '../../src/evaluate/memory-mailbox.ts';
import { ReplayMailbox } from '../../src/evaluate/owner.ts';
import { Lessons } from '../../src/learning/lessons.ts';
import { MAX_LESSONS } from '../../src/learning/retention.ts';
import { Training } from '../../src/learning/training.ts';
import { parseMessage } from '../../src/mail/parse.ts';
import { saying } from '../filter/papers/examples.ts';
import { spamAssassinCorpus } from '../support/corpus.ts';

const { account } = new ReplayMailbox();
const lesson = (id, label, grade) => ({ id: String(id), label, grade, strong: false, excerpt: saying(`note ${id}`) });
const many = (from, count, ...rest) => Array.from({ length: count }, (_, n) => lesson(from + n, ...rest));

test('a model that learnt a few lessons at a time scores exactly as one that is rebuilt', async () => {
  const mail = spamAssassinCorpus().slice(2000, 2340);
  const excerpts = await Promise.all(mail.map(({ raw }) => parseMessage(raw)));
  const lessons = mail.map(({ label }, n) => ({
    id: String(n),
    label,
    grade: 'seen',
    strong: false,
    excerpt: excerpts[n],
  }));
  const files = new Map();
  let learnt = 0;
  const open = () => Training.open(account, memoryStateDir(files), () => learnt++);
  for (const [from, to] of [
    [0, 250],
    [250, 257],
    [257, 281],
    [281, 282],
    [282, 290],
  ]) {
    const training = await open();
    learnt = 0;
    await training.teach(lessons.slice(from, to));
    await training.publish();
  }
  expect(learnt).toBe(8);

  const scores = async () => {
    const filter = await (await open()).filter();
    return excerpts.slice(290).map((excerpt) => filter.judge(excerpt));
  };
  const online = await scores();
  files.delete('model.json');
  expect(await scores()).toEqual(online);
});

test('a lower grade never replaces a higher one, and within a grade the latest wins', async () => {
  const training = await Training.open(account, memoryStateDir());
  const after = async (label, grade) => {
    await training.teach([lesson(1, label, grade)]);
    return training.lessons.all().map((kept) => `${kept.grade} ${kept.label}`);
  };
  expect(await after('spam', 'inferred')).toEqual(['inferred spam']);
  expect(await after('ham', 'seen')).toEqual(['seen ham']);
  expect(await after('spam', 'inferred')).toEqual(['seen ham']);
  expect(await after('spam', 'said')).toEqual(['said spam']);
  expect(await after('ham', 'seen')).toEqual(['said spam']);
  expect(await after('ham', 'said')).toEqual(['said ham']);
});

test('in a full account inferred lessons go first, and never push out a higher grade', async () => {
  const training = await Training.open(account, memoryStateDir());
  const counts = () => ['seen', 'inferred'].map((grade) => training.lessons.all('spam', grade).length);
  await training.teach(many(0, MAX_LESSONS - 10, 'spam', 'seen'));
  await training.teach(many(2000, 200, 'spam', 'inferred'));
  expect(counts()).toEqual([MAX_LESSONS - 10, 10]);
  await training.teach(many(3000, 10, 'spam', 'seen'));
  expect((await training.teach(many(4000, 1, 'spam', 'inferred'))).learnt).toEqual([]);
  expect(counts()).toEqual([MAX_LESSONS, 0]);
});

test('lessons of format 1 open whole and in order, with corrections as what the owner said', async () => {
  const text = readFileSync(join(import.meta.dirname, '../fixtures/state-1/first/lessons.json'), 'utf8');
  const old = JSON.parse(text).lessons;
  const dir = memoryStateDir(new Map([['lessons.json', text]]));
  const lessons = await Lessons.open(dir);
  lessons.put(lesson('new', 'ham', 'inferred'), 1);
  await lessons.save();

  const reopened = (await Lessons.open(dir)).all();
  expect(reopened.slice(0, -1)).toMatchObject(old.map((kept) => ({ ...kept, grade: kept.strong ? 'said' : 'seen' })));
  expect(reopened.map(({ sequence }) => sequence)).toEqual(reopened.map((_, place) => place));
  expect([...lessons.unpackEach(reopened)].filter(({ excerpt }) => excerpt.text)).toHaveLength(old.length + 1);
});
