import { simpleParser } from 'mailparser';
import { expect } from 'vitest';
import { inDays, junked, sweep } from '../scenarios/steps.ts';
import { test } from '../service/stage.ts';
import { describeOnDovecot } from '../support/fixture.ts';

async function digestsIn(box) {
  const client = await box.owner.client();
  await client.mailboxOpen('INBOX', { readOnly: true });
  const rows = await client.fetchAll({ subject: 'mailsweep digest' }, { source: true });
  return Promise.all(rows.map(({ source }) => simpleParser(source)));
}

describeOnDovecot.concurrent('the digest', () => {
  test('is put in the inbox on request, and the next one starts where it ended', async ({ stage }) => {
    const box = await stage.swept();
    await junked(box, box.post.spam({ subject: 'FIRST PRIZE' }));
    expect(await stage.run(box, ['digest', '--deliver'])).toMatchObject({ status: 0 });
    expect(await stage.run(box, ['digest'])).toEqual({ status: 0, stdout: '', stderr: '' });
    expect((await stage.run(box, ['digest', '--deliver'])).stdout).toContain('nothing to say');
    await box.owner.deliver(box.post.spam({ subject: 'SECOND PRIZE' }));
    await stage.run(box, ['digest', '--deliver']);
    const prizes = (await digestsIn(box)).map(({ text, html }) => `${text}${html}`.match(/\w+ PRIZE/g).at(-1));
    expect(prizes).toEqual(['FIRST PRIZE', 'SECOND PRIZE']);
    expect((await digestsIn(box))[1].text).not.toContain('FIRST');
  });

  test('neither repeats nor misses mail after one was dated by a fast clock', async ({ stage }) => {
    const box = await stage.swept({ settings: { digest: 'daily' } });
    await box.owner.deliver(box.post.spam({ subject: 'FIRST PRIZE' }));
    await sweep(box, { now: inDays(3) });
    await junked(box, box.post.spam({ subject: 'SECOND PRIZE' }));
    const prizes = (await digestsIn(box)).map(({ text }) => text.match(/(FIRST|SECOND) PRIZE/g));
    expect(prizes).toEqual([['FIRST PRIZE'], ['SECOND PRIZE']]);
  });
});
