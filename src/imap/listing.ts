import type { ImapFlow, ListResponse } from 'imapflow';
import type { Connection } from './connection.ts';
import { specialUse } from './library.ts';
import type { Folder, Use } from './mailbox.ts';

/** RFC 6154 and RFC 8457, and the names that Gmail's XLIST has for them. */
const USES = new Map<string, Use>([
  ['\\junk', 'junk'],
  ['\\spam', 'junk'],
  ['\\trash', 'trash'],
  ['\\sent', 'sent'],
  ['\\drafts', 'drafts'],
  ['\\all', 'all'],
  ['\\allmail', 'all'],
  ['\\flagged', 'view'],
  ['\\starred', 'view'],
  ['\\important', 'view'],
]);

/** Names that imapflow does not know: GMX's, WEB.DE's and Yahoo's. */
const JUNK_NAMES = /^(spamverdacht|spamverdächtig|bulk)$/i;

function guessUse(name: string): Use | undefined {
  if (JUNK_NAMES.test(name)) return 'junk';
  return USES.get(specialUse(false, { name, flags: new Set() }).flag?.toLowerCase() ?? '');
}

function folderOf({ path, name, delimiter, flags, status }: ListResponse, client: ImapFlow): Folder {
  const prefix = client.namespace?.prefix ?? '';
  const own = path.startsWith(prefix) ? path.slice(prefix.length) : path;
  const foreign = [...(client.namespaces?.other || []), ...(client.namespaces?.shared || [])];
  const attributes = [...flags].map((flag) => flag.toLowerCase());
  return {
    path,
    parts: delimiter ? own.split(delimiter) : [own],
    use: attributes.map((attribute) => USES.get(attribute)).find(Boolean),
    guess: guessUse(name),
    shared: path !== 'INBOX' && foreign.some((space) => space.prefix && (path + delimiter).startsWith(space.prefix)),
    selectable: !attributes.includes('\\noselect'),
    status:
      status && status.uidValidity !== undefined && status.uidNext !== undefined
        ? { validity: String(status.uidValidity), next: status.uidNext, count: status.messages ?? 0 }
        : undefined,
  };
}

export async function listFolders(connection: Connection): Promise<Folder[]> {
  const statusQuery = { uidValidity: true, uidNext: true, messages: true };
  // Subscriptions are of no interest, and asking for them would cost a round trip.
  const client = Object.assign(connection.client, { skipLsub: true });
  const inOneGo = client.capabilities.has('LIST-STATUS');
  const listed = await connection.run(() => client.list(inOneGo ? { statusQuery } : {}));
  for (const entry of listed) {
    if (entry.status || entry.flags.has('\\Noselect')) continue;
    // Asked here, not by imapflow, so that the time limit is for one folder. One may be gone or closed to us.
    entry.status =
      (await connection.run(() => client.status(entry.path, statusQuery).catch(() => false as const))) || undefined;
  }
  return listed.map((entry) => folderOf(entry, client));
}
