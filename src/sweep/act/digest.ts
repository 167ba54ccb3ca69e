// A digest is noted in the ledger before it is appended, so that a sweep killed between the two delivers it once.
import { nextDigestAt } from '../../digest/schedule.ts';
import type { Writer } from '../../imap/mailbox.ts';
import { identityOf } from '../../mail/identity.ts';
import { PREFIX_BYTES } from '../../mail/limits.ts';
import { type Context, saveLedger } from '../context.ts';
import { DIGEST_KEYWORD } from '../observe/flags.ts';
import { INBOX } from '../observe/folders.ts';

/** On a server without keywords, only these are known for ours. */
const MAX_REMEMBERED = 1000;

function noteDelivered({ ledger, journal }: Context, id: string, at: number): void {
  ledger.data.digests = { ids: ledger.data.digests?.ids ?? [], at };
  journal.record({ id, action: 'digest', sender: '', subject: '', folder: INBOX });
}

/** Finds out whether a digest that an earlier sweep was sending arrived. Call it before anything leaves the inbox. */
export async function settleDigest(context: Context): Promise<void> {
  const { ledger, reader } = context;
  const { digests } = ledger.data;
  const [id, inbox] = [digests?.ids.at(-1), ledger.cursorOf(INBOX)];
  if (!digests?.sending || !id || !inbox) return;
  const { at, validity, next } = digests.sending;
  // It is lost only if every UID since then is other mail. One that has gone may have been the digest.
  let others = 0;
  const uids =
    validity === inbox.validity && next < inbox.next
      ? await reader.search(inbox, { uids: [next, inbox.next - 1] })
      : [];
  for await (const { raw } of reader.fetch(inbox, uids, PREFIX_BYTES)) if (raw && identityOf(raw) !== id) others++;
  if (reader.isRefused(INBOX)) return;
  if (validity === inbox.validity && others >= inbox.next - next) digests.sending = undefined;
  else noteDelivered(context, id, at);
}

/** Delivers a digest if one is due or `asked` for, and there is something to say. Without a `writer` it only says so. */
export async function deliverDigest(context: Context, writer: Writer | undefined, asked = false): Promise<void> {
  const { account, dir, ledger, journal, now } = context;
  const { at: since, ids = [], sending } = ledger.data.digests ?? {};
  const inbox = ledger.cursorOf(INBOX);
  // A digest that was dated by a fast clock must not hold back the next ones.
  const due = nextDigestAt(account.digest, since !== undefined && since > now ? undefined : since);
  if (!inbox || sending || !(asked || (due !== undefined && due <= now))) return;
  const { prepareDigest } = await import('../../digest/digest.ts');
  const raw = await prepareDigest({ account, dir, ledger, events: writer ? [] : journal.report.events, since, now });
  if (!raw) return;

  const id = identityOf(raw);
  if (writer) {
    const digests = { at: since, ids: [...ids, id].slice(-MAX_REMEMBERED) };
    ledger.data.digests = { ...digests, sending: { at: now, validity: inbox.validity, next: inbox.next } };
    await saveLedger(context);
    const refusal = await writer.append(INBOX, raw, [DIGEST_KEYWORD]);
    ledger.data.digests = digests;
    if (refusal) {
      const cause = `the server refused the digest (${refusal})`;
      journal.problem({ code: 'digest-refused', cause, remedy: [{ retry: true }] });
      return saveLedger(context);
    }
  }
  noteDelivered(context, id, now);
  if (writer) await saveLedger(context);
}
