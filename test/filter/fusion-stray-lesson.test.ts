import { expect, test } from 'vitest';
import { openFilter } from '../../src/learning/filter.ts';
import { interleave } from '../../src/learning/past-mail.ts';
import { parseMessage } from '../../src/mail/parse.ts';
import { Post } from '../support/post.ts';

// People rescue mail that looks just like spam. That must protect its like, not blind the filter to all spam.
test.each([true, false])('one spam-like good lesson (strong: %s) does not outweigh 40 spam lessons', async (strong) => {
  const post = new Post();
  const many = (label, count) =>
    Promise.all(Array.from({ length: count }, async () => ({ excerpt: await parseMessage(post[label]().raw), label })));
  const filter = await openFilter('fusion', 'normal');
  await filter.learn(interleave(await many('ham', 60), await many('spam', 40)));
  const [stray, ...later] = await many('spam', 41);
  await filter.learn([{ ...stray, label: 'ham', strong }]);
  expect(later.filter(({ excerpt }) => filter.judge(excerpt).spam).length).toBeGreaterThanOrEqual(34);
});
