import { once } from 'node:events';
import type { Socket } from 'node:net';
import fetchHandlers from 'hoodiecrow-imap/lib/commands/handlers/fetch.js';
import hoodiecrow from 'hoodiecrow-imap/lib/server.js';
import { listen } from './daemon.ts';
import { HOST, hiddenCapabilities, layoutOf, PASSWORD, type Server, type ServerOptions, type User } from './server.ts';

/** Changes a user's hoodiecrow server, and gives what then differs about the user. */
type Adaptation = (imap, folders: User['folders']) => Partial<User>;

const PLUGINS = ['ID', 'IDLE', 'NAMESPACE', 'UNSELECT', 'LITERALPLUS', 'SPECIAL-USE', 'MOVE', 'UIDPLUS'];

/** hoodiecrow drops the length from the query at the first short message, and so sends the later ones empty. */
function mendPartialFetch(imap) {
  const lengths = new WeakMap();
  const fetchBody = (connection, message, query) => {
    if (query.partial?.length === 2) lengths.set(query, query.partial.pop());
    const { partial, ...whole } = query;
    const body = fetchHandlers.BODY(connection, message, whole);
    return partial ? { ...body, value: body.value.slice(partial[0], partial[0] + lengths.get(query)) } : body;
  };
  imap.fetchHandlers.BODY = fetchBody;
  imap.fetchHandlers['BODY.PEEK'] = fetchBody;
}

/** hoodiecrow's LIST puts the namespace before a pattern that has it already, and so finds nothing. */
function mendList(imap) {
  imap.matchFolders = (reference: string, match: string) => {
    const wildcards = { '*': '.*', '%': `[^${imap.storage.INBOX.separator}]*` };
    const pattern = new RegExp(`^${(reference + match).replace(/[^\w ]/g, (sign) => wildcards[sign] ?? `\\${sign}`)}$`);
    return Object.values(imap.folderCache).filter(({ path }) => pattern.test(path));
  };
}

/** A hoodiecrow server has one mail store, so each user gets a server. */
async function createUser(user: string, options: ServerOptions, adapt?: Adaptation): Promise<User> {
  const { existing, ...layout } = layoutOf(options);
  const unannounced = hiddenCapabilities(options);
  const imap = hoodiecrow({
    plugins: [...PLUGINS, mendPartialFetch, mendList],
    users: { [user]: { password: PASSWORD } },
    storage: { INBOX: {}, [layout.prefix]: { separator: layout.separator } },
  });
  for (const name of unannounced) delete imap.capabilities[name];
  for (const { path, use } of existing) imap.createMailbox(path, { 'special-use': use });
  const sockets = new Set<Socket>();
  imap.server.on('connection', (socket: Socket) => sockets.add(socket.setNoDelay()));

  return {
    ...layout,
    host: HOST,
    port: await listen(imap.server),
    user,
    password: PASSWORD,
    unannounced,
    fill(folder, messages) {
      if (!imap.getMailbox(folder)) imap.createMailbox(folder);
      for (const { raw, flags = [], date } of messages) imap.appendMessage(folder, flags, date, raw.toString('latin1'));
    },
    resetUidValidity(folder) {
      const mailbox = imap.getMailbox(folder);
      mailbox.uidvalidity++;
      mailbox.uidnext = 1;
      for (const message of mailbox.messages) message.uid = mailbox.uidnext++;
    },
    async remove() {
      if (!imap.server.listening) return;
      for (const socket of sockets) socket.destroy();
      await once(imap.server.close(), 'close');
    },
    ...adapt?.(imap, layout.folders),
  };
}

/** An IMAP server inside this process, for machines without Dovecot. */
export async function startEmbedded(options: ServerOptions = {}, adapt?: Adaptation): Promise<Server> {
  const removals = new Set<User['remove']>();
  let users = 0;
  return {
    async addUser() {
      const user = await createUser(`ann${++users}@example.org`, options, adapt);
      removals.add(user.remove);
      return {
        ...user,
        remove() {
          removals.delete(user.remove);
          return user.remove();
        },
      };
    },
    async stop() {
      await Promise.all([...removals].map((remove) => remove()));
    },
  };
}
