import { chmodSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeOnDovecot, sweptMailbox } from '../support/fixture.ts';
import { expectIn, expectSettled, junked, several, sweep } from './steps.ts';

/** Takes away the server's right to read the file of a message in the inbox, and gives the way to restore it. */
function spoil(box, { raw }) {
  const cur = join(box.user.maildirOf('INBOX'), 'cur');
  const file = readdirSync(cur)
    .map((name) => join(cur, name))
    .find((path) => statSync(path).size === raw.length);
  chmodSync(file, 0);
  return () => chmodSync(file, 0o600);
}

/** Three spam in the inbox, of which the server cannot deliver the second. */
async function withUnreadable(config) {
  const box = await sweptMailbox({ config });
  const [first, broken, last] = [
    box.post.spam(),
    box.post.spam({ headers: { 'X-Pad': 'x'.repeat(900) } }),
    box.post.spam(),
  ];
  box.user.fill('INBOX', [first, broken, last]);
  return { box, broken, others: [first, last], mend: spoil(box, broken) };
}

describeOnDovecot('messages that other filters got wrong', () => {
  test('empty and malformed messages are judged on what they have, and the rest go on', async () => {
    const box = await sweptMailbox();
    const odd = ['', '\r\n', 'no header at all', 'From: <<@>,"\r\nDate: never\r\nSubject: =?x?Q?=\r\nTo: (\r\n\r\n'];
    const malformed = box.post.spam({ headers: { From: '"Prize <@', To: ';;:', Date: '31 Feb' } });
    const spam = box.post.spam();
    box.user.fill('INBOX', [...odd.map((text) => ({ raw: Buffer.from(text) })), malformed, spam]);
    expect(await sweep(box)).toMatchObject({ moved: 2 });
    await expectIn(box, box.junk, malformed, spam);
    await expectSettled(box);
  });

  test.each(['disconnect-immediately', 'disconnect-after', 'no-after'])(
    'a body that the server cannot deliver (%s) stays and is reported, and is swept once it can be read',
    async (reaction) => {
      const { box, broken, others, mend } = await withUnreadable(`imap_fetch_failure = ${reaction}`);
      expect(await box.sweep()).toMatchObject({ ok: false, moved: 2 });
      mend();
      await expectIn(box, box.junk, ...others);
      await expectIn(box, 'INBOX', broken);
      expect(await sweep(box)).toMatchObject({ moved: 1 });
    },
  );

  test('a body that can never be delivered is tried a bounded number of times', async () => {
    const { box, broken, mend } = await withUnreadable('imap_fetch_failure = no-after');
    let failures = 0;
    while (failures < 12 && !(await box.sweep()).ok) failures++;
    expect(failures).toBeGreaterThan(1);
    await expectSettled(box);
    expect(box.proxy.sent(/BODY/)).toEqual([]);
    mend();
    await expectIn(box, 'INBOX', broken);
  });

  test('spam with a large attachment is judged on its start', async () => {
    const box = await sweptMailbox();
    const attachment = several(100_000, () => 'QUJD'.repeat(19)).join('\n');
    const parts = [
      `Content-Type: text/html\n\n${box.post.spam().text}`,
      `Content-Type: application/zip; name=prize.zip\nContent-Transfer-Encoding: base64\n\n${attachment}`,
    ];
    const text = `${parts.map((part) => `--part\n${part}\n`).join('')}--part--`;
    await junked(box, box.post.spam({ text, headers: { 'Content-Type': 'multipart/mixed; boundary=part' } }));
    expect(box.proxy.traffic.bytesDown).toBeLessThan(attachment.length / 10);
  });

  test('spam is read past 200 kB of style sheet, or of header', async () => {
    const box = await sweptMailbox();
    const sheet = `<style>\n${'.pad { margin: 0; padding: 0 }\n'.repeat(6500)}</style>`;
    const headers = Object.fromEntries(several(2500, (n) => [`X-Pad-${n}`, 'x'.repeat(70)]));
    for (const draft of [{ text: sheet + box.post.spam().text }, { headers }]) await junked(box, box.post.spam(draft));
  });

  test('spam dated years back is swept', async () => {
    const box = await sweptMailbox();
    await junked(box, box.post.spam({ headers: { Date: 'Thu, 1 Jan 1998 00:00:00 +0000' } }));
  });
});
