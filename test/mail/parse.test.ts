import { expect, test } from 'vitest';
import { parseMessage } from '../../src/mail/parse.ts';
import { mail } from './messages.ts';

test('each of thousands of calls gets its own excerpt, also where no thread can start', async () => {
  const subjects = Array.from({ length: 6000 }, (_, index) => `Note ${index}`);
  const excerpts = await Promise.all(subjects.map((subject) => parseMessage(mail([`Subject: ${subject}`], 'Hello'))));
  expect(excerpts.map(({ subject }) => subject)).toEqual(subjects);
});
