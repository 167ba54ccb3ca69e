import { simpleParser } from 'mailparser';
import { expect } from 'vitest';
import { inDays, junked, rescued, sweep } from '../scenarios/steps.ts';
import { test } from '../service/stage.ts';
import { describeOnDovecot } from '../support/fixture.ts';

async function digestsIn(box) {
  const client = await box.owner.client();
  await client.mailboxOpen('INBOX', { readOnly: true });
  const rows = await client.fetchAll({ subject: 'mailsweep digest' }, { source: true });
  return Promise.all(rows.map(({ source }) => simpleParser(source)));
}

describeOnDovecot.concurrent('the digest', () => {
  test('lists what was moved and what looks good in Junk, but not what the owner has corrected', async ({ stage }) => {
    const box = await stage.swept();
    const moved = await junked(box, box.post.spam({ subject: 'CHEAP PILLS at pills.test' }));
    await rescued(box, box.post.spam({ subject: 'WATCHES that I wanted' }));
    const [lost, deleted] = ['Notes on the trip', 'Notes that I deleted'].map((subject) => box.post.ham({ subject }));
    await box.owner.deliver([lost, deleted], { folder: box.junk });
    await sweep(box);
    await box.owner.drag(deleted, box.trash);
    await sweep(box);

    const { stdout } = await stage.run(box, ['digest']);
    expect(stdout).toMatch(/Probably good, in Junk \(1\).*Notes on the trip.*Moved to Junk \(1\).*pills\[\.\]test/s);
    expect(stdout).not.toMatch(/WATCHES|deleted/);
    expect(JSON.parse((await stage.run(box, ['digest', '--json'])).stdout).accounts).toMatchObject([
      { name: 'test', moved: [{ subject: moved.subject }], probablyGood: [{ subject: lost.subject }] },
    ]);
    expect(await digestsIn(box)).toEqual([]);
  });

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
