import { readFileSync } from 'node:fs';
import { ImapFlow } from 'imapflow';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasDovecot } from './dovecot.ts';
import { describeOnDovecot, freshMailbox } from './fixture.ts';
import { DRAGS } from './owner.ts';

const past = { ham: 3, spam: 2 };

async function logIn({ account: { host, port, user, password } }, options = {}) {
  const client = new ImapFlow({ host, port, secure: false, auth: { user, pass: password }, logger: false, ...options });
  onTestFinished(() => client.close());
  await client.on('error', () => {}).connect();
  return client;
}

describe.each(hasDovecot ? ['embedded', 'dovecot'] : ['embedded'])('the %s test server', (server) => {
  test('keeps the order, flags and dates of filled mail, also across a UIDVALIDITY reset', async () => {
    const box = await freshMailbox({ server, past });
    const inbox = await box.owner.list('INBOX');
    expect(await box.owner.copiesOf(box.past.ham[2])).toMatchObject([{ uid: 3, flags: ['\\Seen'] }]);
    expect(Math.abs(inbox[0].date - box.past.ham[0].date)).toBeLessThan(1000);
    const validity = async () => (await (await logIn(box)).status('INBOX', { uidValidity: true })).uidValidity;
    const before = await validity();
    await box.resetUidValidity('INBOX');
    expect(await validity()).not.toBe(before);
    expect(await box.owner.list('INBOX')).toEqual(inbox);
  });

  test('lets the owner drag in every way, though it announces neither MOVE nor UIDPLUS', async () => {
    const box = await freshMailbox({ server, past, moves: 'neither', prefix: 'INBOX.' });
    const { capabilities, namespace } = await logIn(box);
    expect([capabilities.has('MOVE'), capabilities.has('UIDPLUS'), namespace.prefix]).toEqual([false, false, 'INBOX.']);
    for (const [n, by] of DRAGS.entries()) {
      await box.owner.drag(box.past.ham[n], box.junk, { by });
      expect(await box.owner.copiesOf(box.past.ham[n])).toMatchObject([{ folder: 'INBOX.Junk' }]);
    }
    await box.owner.purge(box.junk, { into: box.archive });
    expect(await box.owner.list(await box.owner.rename(box.archive, 'Älter'))).toHaveLength(5);
  });

  test('gives the start of every message, after a short one too', async () => {
    const box = await freshMailbox({ server, past: false });
    const messages = [box.post.ham(), box.post.ham({ text: 'long '.repeat(999) })];
    await box.owner.deliver(messages);
    const client = await logIn(box);
    await client.mailboxOpen('INBOX');
    const rows = await client.fetchAll('1:*', { source: { maxLength: 2000 } });
    expect(rows.map(({ source }) => source)).toEqual(messages.map(({ raw }) => raw.subarray(0, 2000)));
  });

  test('can forget keywords', async () => {
    const box = await freshMailbox({ server, past, keywords: false });
    const client = await logIn(box);
    expect((await client.mailboxOpen('INBOX')).permanentFlags).not.toContain('\\*');
  });
});

describe('the proxy', () => {
  test.each([
    ['cutBefore', []],
    ['cutAfter', ['INBOX']],
  ])('%s ends the connection on that side of a command with a literal', async (cut, folders) => {
    const box = await freshMailbox({ past: false, hide: ['LITERAL+'] });
    const client = await logIn(box);
    const message = box.post.ham();
    box.proxy[cut](/^APPEND/);
    await expect(client.append('INBOX', message.raw)).rejects.toThrow();
    expect(await box.owner.where(message)).toEqual(folders);
    expect(box.proxy.sent(/^APPEND/)[0]).toContain(message.raw.toString());
  });

  test('answers for the server until it is healed', async () => {
    const box = await freshMailbox({ past });
    const client = await logIn(box);
    box.proxy.refuse(/^SELECT/);
    await expect(client.mailboxOpen('INBOX')).rejects.toThrow();
    box.proxy.heal();
    expect(await client.mailboxOpen('INBOX')).toMatchObject({ exists: 3 });
  });
});

describeOnDovecot('the private Dovecot', () => {
  test('refuses mail over quota until the limit is lifted', async () => {
    const box = await freshMailbox({ past, quota: true });
    box.user.setQuota(5);
    await expect(box.owner.deliver(box.post.ham())).rejects.toThrow();
    await box.owner.logOut();
    box.user.setQuota(0);
    await box.owner.deliver(box.post.ham());
  });

  test.each([
    ['good', undefined],
    ['self-signed', undefined],
    ['wrong-name', 'ERR_TLS_CERT_ALTNAME_INVALID'],
    ['expired', 'CERT_HAS_EXPIRED'],
    ['unknown-ca', 'UNABLE_TO_VERIFY_LEAF_SIGNATURE'],
  ])('serves a certificate that is %s, with TLS and STARTTLS', async (certificate, code) => {
    const box = await freshMailbox({ past: false, certificate });
    const tls = { ca: readFileSync(box.user.ca) };
    for (const mode of [{ secure: true, port: box.user.tlsPort }, { doSTARTTLS: true }]) {
      const outcome = await logIn(box, { tls, ...mode }).catch((error) => error);
      expect(outcome.code).toBe(code);
    }
  });
});
