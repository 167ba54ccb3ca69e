import type { ImapFlow, ListOptions, ListResponse, StatusObject } from 'imapflow';
import { codeOf } from '../base/failure.ts';
import type { Connection } from './connection.ts';
import { unexplained } from './errors.ts';
import { FolderRefused } from './failures.ts';
import { isBulk, useMarkedBy, withGuesses } from './folder-names.ts';
import type { Folder } from './mailbox.ts';

function folderOf({ path, delimiter, flags }: ListResponse, client: ImapFlow): Folder {
  const prefix = client.namespace?.prefix ?? '';
  const own = path.startsWith(prefix) ? path.slice(prefix.length) : path;
  const foreign = [...(client.namespaces?.other || []), ...(client.namespaces?.shared || [])];
  const attributes = [...flags].map((flag) => flag.toLowerCase());
  return {
    path,
    parts: delimiter ? own.split(delimiter) : [own],
    use: useMarkedBy(attributes),
    shared: path !== 'INBOX' && foreign.some((space) => space.prefix && (path + delimiter).startsWith(space.prefix)),
    selectable: !attributes.includes('\\noselect'),
  };
}

const STATUS_ITEMS = { uidValidity: true, uidNext: true, messages: true };

function statusOf({ uidValidity, uidNext, messages }: Partial<StatusObject> = {}): Folder['status'] {
  return uidValidity !== undefined && uidNext && messages !== undefined
    ? { validity: String(uidValidity), next: uidNext, count: messages }
    : undefined;
}

/** For a server whose STATUS leaves something out, as 163.com's does UIDNEXT, or is refused. */
async function statusByOpening(connection: Connection, path: string, told?: StatusObject): Promise<Folder['status']> {
  const { uidValidity = told?.uidValidity ?? 0n, uidNext, exists = 0 } = await connection.openFolder(path);
  if (uidNext) return statusOf({ uidValidity, uidNext, messages: exists });
  const last = exists > 0 ? await connection.run((client) => client.fetchAll(`${exists}:*`, { uid: true }), path) : [];
  const highest = last.reduce((most, { uid = 0 }) => Math.max(most, uid), 0);
  if (exists > 0 && highest === 0) throw new FolderRefused(path, unexplained());
  return { validity: String(uidValidity), next: highest + 1, count: exists, estimated: true };
}

/** Asked here, not by imapflow, so that the time limit is for one folder. */
async function askStatus(connection: Connection, { path, status }: ListResponse): Promise<Folder['status']> {
  const gone = (error: unknown): 'gone' | Promise<never> =>
    codeOf(error) === 'NotFound' ? 'gone' : Promise.reject(error);
  const told = status ?? (await connection.runOn(path, (client) => client.status(path, STATUS_ITEMS).catch(gone)));
  if (told === 'gone') return undefined;
  return statusOf(told || undefined) ?? statusByOpening(connection, path, told || undefined);
}

/** With each folder's status where the server can give it at once (RFC 5819), and no damaged folder spoils that. */
async function listEntries(connection: Connection): Promise<ListResponse[]> {
  // Subscriptions are of no interest, and asking for them would cost a round trip.
  const list = (options: ListOptions) => (client: ImapFlow) => Object.assign(client, { skipLsub: true }).list(options);
  if (connection.client.capabilities.has('LIST-STATUS')) {
    const withStatus = list({ statusQuery: STATUS_ITEMS });
    try {
      return await connection.run(withStatus);
    } catch (error) {
      if (codeOf(error) !== 'refused' && !(await connection.endsEveryTime(error, withStatus))) throw error;
    }
  }
  return connection.run(list({}));
}

/** Away from Yahoo, a `Bulk` whose mail has been read is where someone files newsletters. */
async function holdsReadMail(connection: Connection, { path, status }: Folder): Promise<boolean> {
  if (!status || /(^|\.)(yahoo|aol|att)\.\w+(\.\w+)?$/.test(connection.account.host)) return false;
  const told = await connection.run((client) => client.status(path, { unseen: true }));
  return told !== false && (told.unseen ?? status.count) < status.count / 2;
}

export async function listFolders(connection: Connection): Promise<Folder[]> {
  const folders: Folder[] = [];
  for (const entry of await listEntries(connection)) {
    const folder = folderOf(entry, connection.client);
    try {
      if (folder.selectable) folder.status = await askStatus(connection, entry);
    } catch (error) {
      if (!(error instanceof FolderRefused)) throw error;
      folder.refusal = error;
    }
    folders.push(folder);
  }
  const guessed = withGuesses(folders);
  for (const folder of guessed) {
    if (!folder.use && folder.guess && isBulk(folder) && (await holdsReadMail(connection, folder)))
      folder.guess = undefined;
  }
  return guessed;
}
