import { expect, onTestFinished, test, vi } from 'vitest';
import { faultOf } from '../../src/base/failure.ts';
import { withReader, withWriter } from '../../src/imap/connect.ts';
import { ImapFlow } from '../../src/imap/library.ts';
import { expectIn, expectSorted, sweep } from '../scenarios/steps.ts';
import { describeOnDovecot, freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { noUidNext, refuses, splitsFetch } from '../support/quirks.ts';

const BODIES = /^UID FETCH .*BODY/;
const ALWAYS = { times: Infinity };
const list = (box) => withReader(box.account, (reader) => reader.list());
const named = (listing, name) => listing.find(({ path }) => path === name);
const refTo = ({ path, status }) => ({ folder: path, validity: status.validity });

describeOnDovecot('a server with no UIDNEXT', () => {
  test.for([
    ['at all', [noUidNext]],
    ['in a listing that it refuses', [refuses(/^LIST .*STATUS/, 'BAD Unknown option'), noUidNext], []],
    ['as it refuses STATUS', [refuses(/^STATUS/, 'BAD Unknown status item')]],
  ])('%s is swept', async ([, quirks, hide = ['LIST-STATUS']]) => {
    const box = await sweptMailbox({ quirks, hide });
    const spam = box.post.spam();
    await expectSorted(box, { stays: [box.post.ham()], moved: [spam] });
    await expectSorted(box, { moved: [box.post.spam()] });
    await box.owner.drag(spam, 'INBOX');
    expect(await sweep(box)).toMatchObject({ moved: 0, learned: { ham: 1 } });
  });
});

describeOnDovecot('a FETCH that is answered in pieces', () => {
  test.for([
    ['the UID in each', (uid, facts, body) => [`${uid} ${facts}`, `${uid} ${body}`]],
    ['the UID in the first alone', (uid, facts, body) => [`${uid} ${facts}`, body]],
    ['the body first, and the UID last', (uid, facts, body) => [body, facts, uid]],
  ])('with %s gives whole messages', async ([, pieces]) => {
    const box = await sweptMailbox({ quirks: [splitsFetch(pieces)] });
    await expectSorted(box, {
      stays: [box.post.ham(), box.post.spam({ flags: ['\\Seen'] })],
      moved: [box.post.spam()],
    });
  });

  test.for([
    ['message altogether', () => []],
    ['body', (uid, facts) => [`${uid} ${facts}`]],
    ['flags', (uid, _, body) => [`${uid} ${body}`]],
  ])('and lacks the %s is reported, and the message is judged later', async ([, pieces]) => {
    const box = await sweptMailbox();
    const spam = box.post.spam();
    await box.owner.deliver(spam);
    box.proxy.rewriteResponse(BODIES, splitsFetch(pieces).response);
    expect(await box.sweep()).toMatchObject({ ok: false, error: expect.stringContaining('could not deliver') });
    box.proxy.heal();
    await sweep(box);
    await expectIn(box, box.junk, spam);
  });
});

describeOnDovecot('a folder that the server keeps closed', () => {
  const inArchive = (pattern) => (command) => command.folder === 'Archive' && pattern.test(command.text);
  const refusal = { code: 'folder-refused', folder: 'Archive', message: expect.stringMatching(/Archive.*Not yours/) };

  test.for([
    ['opened', (proxy) => proxy.refuse(inArchive(/^EXAMINE/), 'NO [NOPERM] Not yours')],
    ['opened without a hang-up', (proxy) => proxy.sayBye(inArchive(/^EXAMINE/), 'Not yours', ALWAYS)],
    ['searched', (proxy) => proxy.refuse(inArchive(/^UID SEARCH/), 'NO Not yours')],
    ['read', (proxy) => proxy.refuse(inArchive(/^UID FETCH/), 'NO Not yours')],
  ])('and that cannot be %s is named, and the others can still be read', async ([, inject]) => {
    const box = await freshMailbox({ past: { ham: 2, spam: 0 } });
    await box.user.fill('Archive', [box.post.ham()]);
    inject(box.proxy);
    await withReader(box.account, async (reader) => {
      const listing = await reader.list();
      const read = async (at) => {
        const found = [];
        for await (const { uid } of reader.fetch(at, await reader.search(at, {}), 100)) found.push(uid);
        return found;
      };
      await expect(read(refTo(named(listing, 'Archive')))).rejects.toMatchObject(refusal);
      expect(await read(refTo(named(listing, 'INBOX')))).toHaveLength(2);
    });
  });

  test('or hangs on, is passed over', async () => {
    const box = await freshMailbox({ past: { ham: 2, spam: 0 }, settings: { timeoutSeconds: 2 } });
    box.proxy.stall(inArchive(/^EXAMINE/));
    await withReader(box.account, async (reader) => {
      const listing = await reader.list();
      const closed = reader.search(refTo(named(listing, 'Archive')), {});
      await expect(closed).rejects.toMatchObject({ code: 'folder-refused', folder: 'Archive' });
      expect(await reader.search(refTo(named(listing, 'INBOX')), {})).toHaveLength(2);
    });
  });

  test.for([
    ['crashes on opening it', (proxy) => proxy.cutBefore(/^(SELECT|EXAMINE) "?Archive/, ALWAYS)],
    ['crashes on its status', (proxy) => proxy.cutBefore(/^LIST .*STATUS|^(STATUS|SELECT) "?Archive/, ALWAYS)],
    ['refuses to list with it', (proxy) => proxy.refuse(/^LIST .*STATUS|^(STATUS|SELECT) "?Archive/, 'NO Broken')],
  ])('stops nothing where the server %s', async ([, inject]) => {
    const box = await sweptMailbox();
    await box.user.fill('Archive', [box.post.ham()]);
    inject(box.proxy);
    const { warnings } = await expectSorted(box, { moved: [box.post.spam()] });
    expect(warnings).toMatchObject([{ code: 'folder-refused', cause: expect.stringContaining('Archive') }]);
  });

  test('is not blamed for one lost connection', async () => {
    const box = await freshMailbox({ past: { ham: 2, spam: 2 } });
    box.proxy.cutBefore(/^SELECT "?Junk/);
    expect(await box.sweep()).toMatchObject({ fault: { code: 'connection-lost' } });
  });

  test('is listed with the reason', async () => {
    const quirks = [refuses(/^(STATUS|EXAMINE) "?Archive/, 'NO Not yours')];
    const listing = await list(await freshMailbox({ past: false, hide: ['LIST-STATUS'], quirks }));
    expect(listing.filter(({ status }) => !status)).toMatchObject([{ path: 'Archive', refusal }]);
  });
});

describeOnDovecot('a Bulk in a mailbox without Junk', () => {
  test.for([
    ['unread', [], 'junk'],
    ['read', ['\\Seen'], undefined],
  ])('is taken for Junk only if its mail is unread: %s', async ([, flags, guess]) => {
    const box = await freshMailbox({ past: false, specialUse: false, folders: { junk: null } });
    await box.user.fill('Bulk', [box.post.ham({ flags }), box.post.ham({ flags }), box.post.ham()]);
    expect(named(await list(box), 'Bulk').guess).toBe(guess);
  });
});

describeOnDovecot('an error that nobody foresaw', () => {
  test.for(['connect', 'list', 'mailboxOpen', 'search', 'fetch'])('in %s is reported as it is', async (method) => {
    const box = await freshMailbox({ past: { ham: 1, spam: 0 } });
    const spy = vi.spyOn(ImapFlow.prototype, method).mockImplementation(() => {
      throw new TypeError('x is not a function');
    });
    onTestFinished(() => spy.mockRestore());
    const reading = withReader(box.account, async (reader) => {
      const at = refTo(named(await reader.list(), 'INBOX'));
      for await (const _ of reader.fetch(at, await reader.search(at, {}), 100));
    });
    expect(await reading.catch(faultOf)).toMatchObject({
      code: 'unexpected',
      cause: 'unexpected TypeError: x is not a function',
      stack: expect.stringContaining('answers.test.ts'),
    });
  });
});

describeOnDovecot('a message that is put in a folder', () => {
  test("arrives unread and as it was, or is refused in the server's words", async () => {
    const box = await freshMailbox({ past: false });
    const message = box.post.ham();
    await withWriter(box.account, async (_, writer) => {
      box.proxy.refuse(/^APPEND/, 'NO [OVERQUOTA] The mailbox is full', { times: 1 });
      expect(await writer.append('INBOX', message.raw)).toContain('The mailbox is full');
      expect(await writer.append('INBOX', message.raw)).toBeUndefined();
    });
    const [copy, another] = await box.owner.copiesOf(message, 'INBOX');
    expect([copy.flags.includes('\\Seen'), another]).toEqual([false, undefined]);
  });
});
