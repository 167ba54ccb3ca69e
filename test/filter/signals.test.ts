import { describe, expect, test } from 'vitest';
import { openFilter } from '../../src/learning/filter.ts';
import { parseMessage } from '../../src/mail/parse.ts';
import { Senders } from '../../src/senders/senders.ts';
import { Post } from '../support/post.ts';
import { afterPast, madeUp } from './fusion-lessons.ts';
import { BLATANT, excerptOf, FIRST_CONTACTS, link, rawOf, UNSUBSCRIBE } from './modern-mail.ts';

const post = new Post();
const ham = await madeUp(post, 'ham', 30);
const spam = await madeUp(post, 'spam', 30);
const named = (drafts) => drafts.map((draft) => [draft.subject, draft]);
const lessonsOf = (label, drafts) =>
  Promise.all(drafts.map(async (draft) => ({ label, strong: false, excerpt: await excerptOf(draft) })));
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const weightOf = (filter, excerpt, signal) => filter.reasons(excerpt).find(({ name }) => name === signal)?.weight ?? 0;

describe.each([
  ['no spam', []],
  ['some spam', spam],
])('in a mailbox that has learnt %s', async (_, junk) => {
  const filter = await afterPast([...ham, ...junk]);

  test.each(named(BLATANT))('"%s" is moved', async (_, draft) => {
    expect([filter.missing(), filter.judge(await excerptOf(draft)).spam]).toEqual([undefined, true]);
  });

  test.each(named(FIRST_CONTACTS))('"%s", from a stranger, stays', async (_, draft) => {
    expect(filter.judge(await excerptOf(draft)).spam).toBe(false);
  });

  test('mail whose text lies past the limit of reading is moved', async () => {
    const body = `<style>${'.a { color: red }\n'.repeat(40_000)}</style><p>Hello</p>`;
    expect(filter.judge(await excerptOf({ from: 'ben@letters.example', subject: 'Hello', body })).spam).toBe(true);
  });
});

describe('the weight of a signal', () => {
  const plainLink = (n) => ({ from: `ben@site${n}.example`, subject: `Notes ${n}`, body: `http://site${n}.example/a` });
  const secureLink = (n) => ({ ...plainLink(n), body: `https://site${n}.example/a` });
  const weightAfter = async (lessons) =>
    weightOf(await afterPast(lessons), await excerptOf(plainLink(999)), 'insecure-links');

  test("is lost where the owner's good senders have it, but not for one busy sender", async () => {
    const others = await lessonsOf('ham', times(30, secureLink));
    const starting = await weightAfter(others);
    expect(starting).toBeGreaterThan(0);
    expect(
      await weightAfter([
        ...others,
        ...(await lessonsOf(
          'ham',
          times(40, (n) => plainLink(100 + n)),
        )),
      ]),
    ).toBe(0);
    const busy = await lessonsOf(
      'ham',
      times(40, () => plainLink(100)),
    );
    expect(await weightAfter([...others, ...busy])).toBeGreaterThan(starting / 2);
  });

  test('grows with spam that has it, unless that spam was only inferred', async () => {
    const good = await lessonsOf('ham', times(30, secureLink));
    const junk = await lessonsOf(
      'spam',
      times(30, (n) => plainLink(100 + n)),
    );
    const starting = await weightAfter(good);
    expect(await weightAfter([...good, ...junk])).toBeGreaterThan(starting);
    expect(await weightAfter([...good, ...junk.map((lesson) => ({ ...lesson, grade: 'inferred' }))])).toBe(starting);
  });

  test('is held against lessons of the first version as far as their headers go', async () => {
    const firstVersion = ({ sender, source, subject, header, text, markup, attachments }) => ({
      sender,
      source,
      subject,
      header,
      text,
      markup,
      attachments,
    });
    const old = (
      await lessonsOf(
        'ham',
        times(30, (n) => ({ ...plainLink(n), name: '★ Ben' })),
      )
    ).map((lesson) => ({ ...lesson, excerpt: firstVersion(lesson.excerpt) }));
    const [filter, blank] = [await afterPast(old), await openFilter('fusion', 'normal')];
    const excerpt = await excerptOf({ ...plainLink(999), name: '★ Ben' });
    expect([blank, filter].map((each) => weightOf(each, excerpt, 'name-symbol') > 0)).toEqual([true, false]);
    expect(weightOf(filter, excerpt, 'insecure-links')).toBe(weightOf(blank, excerpt, 'insecure-links'));
    // What such a lesson does not hold is evidence of nothing.
    const signalsOf = (each) => blank.reasons(each).map(({ name }) => name);
    expect(signalsOf(excerpt)).toEqual(expect.arrayContaining(signalsOf(firstVersion(excerpt))));
  });
});

test("a home server's alerts have many signals, and stay once the owner has kept a few", async () => {
  const alert = (n) => ({
    name: 'NAS_ALERT',
    from: 'root@nas',
    subject: `DISK ${n} IS ALMOST FULL!!`,
    body: `<p>Volume ${n} is almost full.</p>${link('http://192.168.1.9/')}`,
    dmarc: 'none',
  });
  const next = await excerptOf(alert(9));
  expect((await afterPast(ham)).judge(next).spam).toBe(true);
  expect((await afterPast([...ham, ...(await lessonsOf('ham', times(3, alert))), ...spam])).judge(next).spam).toBe(
    false,
  );
});

test("blatant spam is not excused by words copied from the owner's good mail", async () => {
  const copied = (draft) => excerptOf({ ...draft, body: `<p>${post.ham().text}</p>${draft.body}` });
  const filter = await afterPast([...ham, ...spam]);
  for (const draft of BLATANT.slice(0, 4)) expect(filter.judge(await copied(draft)).spam, draft.subject).toBe(true);
});

test("a mailbox that has kept only a list's posts does not move a stranger's letter for its words", async () => {
  const listed = (lesson) => ({ ...lesson, excerpt: { ...lesson.excerpt, listPost: true } });
  const letter = await excerptOf({
    from: 'ben@letters.com',
    subject: 'Offer',
    body: 'Claim your free bonus, guaranteed.',
  });
  const junk = await lessonsOf(
    'spam',
    times(30, (n) => ({ from: `win@deals${n}.com`, subject: 'Hello', body: post.spam().text.replace(/<[^>]*>/g, '') })),
  );
  const moves = async (good) => (await afterPast([...good, ...junk])).judge(letter).spam;
  expect([await moves(ham), await moves(ham.map(listed))]).toEqual([true, false]);
});

test('a list that is new to the mailbox gains nothing from the experience of another', async () => {
  const listed = (source) => (lesson) => ({ ...lesson, excerpt: { ...lesson.excerpt, listPost: true, source } });
  const filter = await afterPast([...ham.map(listed('choir.lists.example')), ...spam]);
  const cutOn = (list) => filter.judge(listed(list)(spam[0]).excerpt).cut;
  expect(cutOn('notices.lists.example')).toBeGreaterThan(cutOn('choir.lists.example') + 0.5);
});

test('an ending that nobody can register is not that of a throwaway domain', async () => {
  const filter = await openFilter('fusion', 'normal');
  const weightAt = async (host) =>
    weightOf(filter, await excerptOf({ from: `root@${host}`, subject: 'Backup', body: 'Done.' }), 'novel-domain');
  for (const host of ['nas.local', 'nas.lan', 'pi.home', 'db.internal']) expect(await weightAt(host), host).toBe(0);
  expect(await weightAt('nas.top')).toBeGreaterThan(0);
});

test("unsigned mail from a well-known firm's own server is spoken for, and from any other server is not", async () => {
  const filter = await openFilter('fusion', 'normal');
  const weightFrom = async (relay, dmarc = 'none') => {
    const fields = [`Received: from mail.weather.com (${relay} [192.0.2.7]) by in.example.org with SMTP`];
    const draft = { from: 'alerts@weather.com', subject: 'Storm', body: 'A storm is near.', dmarc, fields };
    return weightOf(filter, await excerptOf(draft), 'own-server');
  };
  expect(await weightFrom('out3.weather.com')).toBeLessThan(0);
  expect([await weightFrom('dsl7.cheap.net'), await weightFrom('out3.weather.com', 'fail')]).toEqual([0, 0]);
});

test('mail to a run of addresses from a sorted list is moved, and a letter to many friends is not', async () => {
  const filter = await afterPast(ham);
  const isMoved = async (names) => {
    const fields = [`Cc: ${names.map((name, n) => `${name}@home${n}.net`).join(', ')}`];
    const body = 'The invoice is attached. Call us if you have any question.';
    return filter.judge(await excerptOf({ from: 'pat@gmail.com', subject: 'Invoice', body, fields })).spam;
  };
  expect(await isMoved(['annab', 'annb', 'annc', 'anne', 'anneke', 'annf', 'annie'])).toBe(true);
  expect(await isMoved(['ali', 'ann', 'ben', 'bea', 'cy', 'dana', 'eli', 'fay'])).toBe(false);
});

test('a file with a subject and nothing else in its header has no signal', async () => {
  const excerpt = await parseMessage(Buffer.from('Subject: re: lunch\n\nSee you there.'));
  expect((await afterPast(ham)).judge(excerpt).signals).toBe(0);
});

test('the reasons say whose name a sender has borrowed, and add up to the score', async () => {
  const filter = await afterPast([...ham, ...spam]);
  const excerpt = await excerptOf(BLATANT[0]);
  const reasons = filter.reasons(excerpt);
  expect(reasons.map(({ sentence }) => sentence)).toContain('The name says PayPal, but it was sent from qzrtkvb.top');
  expect(reasons.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(filter.judge(excerpt).score);
});

describe('with a history of senders', () => {
  const statement = (n) => ({
    name: 'Alderbank',
    from: 'post@alderbank.com',
    subject: `Your statement ${n}`,
    body: `<p>Your Alderbank statement is ready to view in your account.</p>${link('https://alderbank.com/s')}`,
  });
  const pitch = (name, from, fields = []) => {
    const { subject, text } = post.spam();
    return { name, from, subject, body: text.replace(/<[^>]*>/g, ''), fields };
  };

  async function mailbox(classifier = 'fusion') {
    const senders = Senders.empty();
    const filter = await openFilter(classifier, 'normal');
    const kept = await lessonsOf('ham', [...times(14, statement), ...FIRST_CONTACTS.slice(9)]);
    for (const [n, { excerpt }] of kept.entries()) senders.noteKept(`kept ${n}`, excerpt, n);
    const pitches = await lessonsOf(
      'spam',
      times(30, (n) => pitch('Offers', `offers@deals${n}.example`)),
    );
    await filter.learn(times(30, (n) => [ham[n], kept[n] ?? [], pitches[n]]).flat(2));
    return {
      senders,
      judge: async (draft) => filter.judge(await excerptOf(draft), senders),
      reasons: async (draft) => filter.reasons(await excerptOf(draft), senders).map(({ sentence }) => sentence),
      async correct(label, draft) {
        const excerpt = await parseMessage(rawOf(draft));
        if (label === 'spam') senders.noteJunked(draft.subject, excerpt);
        else senders.noteRescued(draft.subject, excerpt, 100, { trust: false });
        await filter.learn([{ excerpt, label, strong: true }]);
      },
    };
  }

  test.each(['fusion', 'naive-bayes'])(
    "%s moves a copy of the bank's mail that fails DMARC or comes from a look-alike",
    async (name) => {
      const { judge } = await mailbox(name);
      expect(await judge(statement(20))).toMatchObject({ spam: false });
      for (const forgery of [
        { dmarc: 'fail' },
        { from: 'post@aIderbank.com' },
        { from: 'post@alderbank-secure.com' },
      ]) {
        expect(await judge({ ...statement(20), ...forgery })).toMatchObject({ spam: true, rule: 'impersonation' });
      }
    },
  );

  test("words that would move a stranger's mail do not move a known sender's", async () => {
    const { judge, reasons } = await mailbox();
    const offer = pitch('Alderbank', 'post@alderbank.com');
    expect((await judge({ ...offer, name: 'Offers', from: 'post@birchloans.com' })).spam).toBe(true);
    expect((await judge(offer)).spam).toBe(false);
    expect(await reasons(offer)).toContain('You have kept 14 messages from this verified sender');
  });

  test.each(['fusion', 'naive-bayes'])(
    '%s moves no verified mail of an established domain for its words, until the owner junks it',
    async (name) => {
      const { judge, correct } = await mailbox(name);
      const offer = () => pitch('Offers', 'offers@spotify.com');
      expect((await judge(offer())).spam).toBe(false);
      for (const from of ['offers@gmail.com', 'offers@sendgrid.net']) {
        expect((await judge({ ...offer(), from })).spam, from).toBe(true);
      }
      expect((await judge({ ...offer(), dmarc: 'none' })).spam).toBe(true);
      await correct('spam', offer());
      expect((await judge(offer())).spam).toBe(true);
    },
  );

  test("one drag of a shop's newsletter junks the next issue but no receipt, and one rescue undoes it", async () => {
    const { judge, correct } = await mailbox();
    const shop = { name: 'Quillshop', from: 'hello@quillshop.com' };
    const issue = (subject, body) => ({ ...shop, subject, body, fields: UNSUBSCRIBE });
    await correct('spam', issue('New pens', 'The spring pens are in at Quillshop, in five colours.'));
    const next = issue('Paper week', 'Our notebooks are sewn by hand, and we tell you how.');
    expect(await judge(next)).toMatchObject({ spam: true, rule: 'junked-newsletter' });
    expect((await judge({ ...shop, subject: 'Your receipt', body: 'You paid Quillshop $12 for one pen.' })).spam).toBe(
      false,
    );
    await correct('ham', next);
    expect((await judge(issue('Ink', 'A short history of blue ink.'))).spam).toBe(false);
  });

  test('dragging a scam that was sent through a payment service junks no receipt', async () => {
    const { judge, correct } = await mailbox();
    const form = (subject, note) => ({
      name: 'PayPal',
      from: 'service@paypal.com',
      subject,
      body: `<p>Hello Ann. ${note} PayPal will always address you by your full name. Please do not reply to this message. To get in touch, visit the help centre.</p>${link('https://www.paypal.com/help')}`,
    });
    await correct('spam', form('Invoice from Billing Dept', 'You owe $699. Call 555 0100 to cancel.'));
    expect((await judge(form('Receipt for your payment', 'You paid $12 to Quillshop.'))).spam).toBe(false);
  });

  test("a correspondent's name on a strange address is evidence, but no verdict", async () => {
    const { senders, judge, reasons } = await mailbox();
    const letter = { name: 'Rosa Marsh', from: 'rosa.m@gmail.com', subject: 'Seminar', body: post.ham().text };
    const before = await judge(letter);
    senders.noteSent('From: ann@example.org\r\nTo: Rosa Marsh <rosa@marsh.example>\r\n');
    const after = await judge(letter);
    expect([after.score > before.score, after.spam]).toEqual([true, false]);
    expect((await reasons(letter)).join()).toContain('rosa@marsh.example');
  });
});
