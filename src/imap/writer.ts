import type { ImapFlow } from 'imapflow';
import { advice, Failure } from '../base/failure.ts';
import type { Connection } from './connection.ts';
import { isRefusal, quote, unexplained } from './errors.ts';
import { failureOf } from './failures.ts';
import { hasCapability } from './library.ts';
import type { FolderRef, Writer } from './mailbox.ts';
import { batchesOf, setOf } from './uids.ts';

const BY_UID = { uid: true };
const SILENTLY = { uid: true, silent: true };

async function create(connection: Connection, path: string): Promise<FolderRef> {
  const created = await connection.run((client) =>
    client.mailboxCreate(path).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      const remedy = advice`Create it in your mail client, or name another folder in ${{ key: 'junkFolder' }}`;
      throw new Failure('permanent', {
        code: 'not-created',
        cause: `cannot create the folder ${path} (${quote(error)})`,
        remedy,
      });
    }),
  );
  const status = await connection.run((client) => client.status(created.path, { uidValidity: true }));
  if (!status) throw failureOf(connection.lastError ?? unexplained(), connection.account);
  return { folder: created.path, validity: String(status.uidValidity) };
}

export function writerOn(connection: Connection): Writer {
  // imapflow's own test, since it decides by this whether to send a bare EXPUNGE, which would destroy every message
  // that the owner has marked as deleted.
  const can = (extension: string): boolean => hasCapability(connection.client, extension);

  async function attempt(
    at: FolderRef,
    uids: number[],
    command: (client: ImapFlow, set: string) => Promise<unknown>,
  ): Promise<string | undefined> {
    let refusal: string | undefined;
    for (const batch of batchesOf(uids)) {
      await connection.select(at);
      const done = await connection.run((client) => command(client, setOf(batch)));
      if (!done) refusal = quote(connection.lastError ?? unexplained());
    }
    return refusal;
  }

  return {
    get copies() {
      return !can('MOVE');
    },
    create: (path) => create(connection, path),
    async append(path, raw, flags = []) {
      // Only with the folder open does imapflow leave out the keywords that it would refuse.
      if (flags.length > 0) await connection.openFolder(path);
      return connection.run((client) =>
        client.append(path, raw, flags).then(
          (done) => (done ? undefined : quote(unexplained())),
          (error: unknown) => (isRefusal(error) ? quote(error) : Promise.reject(error)),
        ),
      );
    },
    async addKeyword(at, uids, keyword) {
      await attempt(at, uids, (client, set) => client.messageFlagsAdd(set, [keyword], SILENTLY));
    },
    transfer: (at, uids, to) =>
      attempt(at, uids, (client, set) =>
        can('MOVE') ? client.messageMove(set, to, BY_UID) : client.messageCopy(set, to, BY_UID),
      ),
    remove: (at, uids) =>
      attempt(at, uids, (client, set) =>
        can('UIDPLUS') ? client.messageDelete(set, SILENTLY) : client.messageFlagsAdd(set, ['\\Deleted'], SILENTLY),
      ),
  };
}
