import { describe, expect, test } from 'vitest';
import { describeOnDovecot, freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { daysAgo } from '../support/mailbox.ts';
import { PROVIDERS } from '../support/providers.ts';
import { newestOnly } from '../support/quirks.ts';
import {
  expectIn,
  expectSettled,
  expectSorted,
  inDays,
  junked,
  kept,
  NOTHING,
  rescued,
  several,
  sweep,
  TRANSFER,
} from './steps.ts';

const { Gmail, Outlook, Yahoo, iCloud, 'Proton Bridge': Proton } = PROVIDERS;

describeOnDovecot('every simulated provider', () => {
  test.each(Object.entries({ ...PROVIDERS, 'an INBOX. namespace': { prefix: 'INBOX.' } }))(
    '%s: spam is swept, and drags to Junk, the inbox and Trash teach what they should',
    async (_, provider) => {
      const box = await freshMailbox(provider);
      const [missed, wanted, trashed, spam] = [box.post.ham(), ...several(3, () => box.post.spam())];
      await expectSorted(box, { stays: [missed], moved: [wanted, trashed, spam] });
      await box.owner.drag(missed, box.junk);
      await box.owner.drag(wanted, 'INBOX');
      await box.owner.drag(trashed, box.trash);
      await sweep(box);
      expect([missed, wanted, trashed, spam].map(box.lessonOf)).toEqual(['strong spam', 'strong ham', 'none', 'none']);
      await expectSettled(box, { backlog: true });
    },
  );
});

describe('labels', () => {
  test('Gmail: a message in the inbox, All Mail and Starred is judged and learnt once', async () => {
    const box = await freshMailbox(Gmail);
    expect(await sweep(box)).toMatchObject({ learned: { ham: box.past.ham.length } });
    const ham = box.post.ham();
    expect(await expectSorted(box, { stays: [ham] })).toMatchObject({ checked: 1 });
    await box.owner.flag(ham);
    expect(await box.owner.copiesOf(ham)).toHaveLength(3);
    await kept(box);
    expect(box.lessonOf(ham)).toBe('weak ham');
  });

  test('Gmail: "Not spam" that lands in All Mail alone is learnt as good mail', async () => {
    const box = await sweptMailbox(Gmail);
    const wanted = await junked(box);
    await box.owner.drag(wanted, Gmail.allMail);
    await sweep(box);
    expect(box.lessonOf(wanted)).toBe('weak ham');
  });

  test('Gmail: mail that is read and archived, so arrives nowhere, is weak ham after 3 days', async () => {
    const box = await sweptMailbox(Gmail);
    const ham = await kept(box);
    await box.owner.read(ham);
    await box.owner.drag(ham, Gmail.allMail);
    await sweep(box, { now: inDays(3.1) });
    expect(box.lessonOf(ham)).toBe('weak ham');
  });

  test('Gmail: what the owner sends shows in All Mail, but is no lesson', async () => {
    const box = await freshMailbox(Gmail);
    const forward = () => box.post.spam({ from: box.user.user, flags: ['\\Seen'], headers: { Received: null } });
    const sent = [forward(), forward()];
    for (const message of sent) {
      await box.owner.deliver(message, { folder: box.sent });
      await sweep(box);
    }
    await sweep(box, { now: inDays(3.1) });
    expect(sent.map(box.lessonOf)).toEqual(['none', 'none']);
  });

  test('Proton Bridge: spam that also shows in All Mail is learnt as spam, read or not', async () => {
    const box = await freshMailbox(Proton);
    await box.owner.read(box.past.spam[0]);
    await sweep(box);
    const spam = box.post.spam();
    await box.owner.deliver(spam, { folder: box.junk });
    await sweep(box);
    expect([box.past.spam[0], spam].map(box.lessonOf)).toEqual(['weak spam', 'weak spam']);
  });
});

describeOnDovecot('what is peculiar to one provider', () => {
  test('Outlook: a throttled move is made in the end, once', async () => {
    const box = await sweptMailbox(Outlook);
    const spam = box.post.spam();
    await box.owner.deliver(spam);
    box.proxy.refuse(TRANSFER, 'BAD Request is throttled. Suggested Backoff Time: 50 milliseconds', { times: 1 });
    const [first, second] = [await box.sweep(), await sweep(box)];
    expect(first.moved + second.moved).toBe(1);
    expect(first.ok).toBe(first.moved === 1);
    await expectIn(box, box.junk, spam);
  });

  test('Outlook: a DMARC failure counts though Authentication-Results names no server', async () => {
    const box = await sweptMailbox({ ...Outlook, settings: { allow: ['@shop.test'] } });
    const spam = (dmarc) => {
      const results = `spf=none (sender IP is 192.0.2.7) smtp.mailfrom=shop.test;dmarc=${dmarc} action=none`;
      return box.post.spam({ from: 'news@shop.test', headers: { 'Authentication-Results': results } });
    };
    await expectSorted(box, { stays: [spam('pass')], moved: [spam('fail')] });
  });

  test('Yahoo: old mail that slides back into view is no arrival', async () => {
    const box = await freshMailbox({ ...Yahoo, past: false, quirks: [newestOnly(62)] });
    const old = box.post.spam({ date: daysAgo(2) });
    box.user.fill('INBOX', [old, ...several(62, () => box.post.ham({ flags: ['\\Seen'], date: daysAgo(1) }))]);
    box.user.fill(
      box.junk,
      several(40, () => box.post.spam()),
    );
    await expectSorted(box, { moved: several(2, () => box.post.spam()) });
    await expectSettled(box);
    await expectIn(box, 'INBOX', old);
  });

  test('Yahoo: more than 1,000 new messages are all swept', async () => {
    const box = await sweptMailbox(Yahoo);
    box.user.fill(
      'INBOX',
      several(1010, () => box.post.spam()),
    );
    expect(await sweep(box)).toMatchObject({ checked: 1010, moved: 1010 });
  });

  test('iCloud: a full mailbox keeps its mail, and still learns from what is there', async () => {
    const box = await sweptMailbox({ ...iCloud, quota: true });
    const [spam, known] = [box.post.spam(), box.post.spam()];
    box.user.fill('INBOX', [spam]);
    box.user.fill(box.junk, [known]);
    box.user.setQuota(1);
    expect(await box.sweep()).toMatchObject({ ok: false, moved: 0, learned: { spam: 1 } });
    await expectIn(box, 'INBOX', spam);
  });

  test('with MOVE, a full mailbox is swept as usual', async () => {
    const box = await sweptMailbox({ quota: true });
    box.user.fill('INBOX', [box.post.spam()]);
    box.user.setQuota(1);
    expect(await sweep(box)).toMatchObject({ moved: 1 });
  });

  test('Proton Bridge: its self-signed certificate is refused until "ca" names it', async () => {
    const box = await freshMailbox({ certificate: 'self-signed', settings: { tls: 'starttls' } });
    expect(await box.sweep()).toMatchObject({ ok: false, error: expect.stringMatching(/certificate/) });
    box.settings.ca = box.user.ca;
    await junked(box);
  });

  test('Proton Bridge: a rescue outlasts a reset of every folder, without keywords', async () => {
    const box = await sweptMailbox(Proton);
    const wanted = await rescued(box);
    await box.resetUidValidity(...(await box.owner.folders()).map(({ path }) => path));
    expect(await sweep(box, { backlog: true })).toMatchObject(NOTHING);
    expect(box.lessonOf(wanted)).toBe('strong ham');
  });
});
