import type { Account } from '../../src/config/account.ts';
import { memoryStateDir } from '../../src/evaluate/memory-mailbox.ts';
import { sweepWith } from '../../src/sweep/account.ts';
import { PAST, PAST_DATE, SETTINGS, START } from './letters.ts';
import { MemoryServer } from './memory-server.ts';
import { type OpenWorld, OTHER_NAME, type World } from './world.ts';

export const ACCOUNT = {
  name: 'test',
  host: 'imap.example.org',
  user: 'ann@example.org',
  mode: 'move',
  stateDir: '/nonexistent/state/test',
  caution: 'normal',
  sweepFolders: [],
  spamFolders: [],
  sharesWith: [],
  rescueJunk: false,
  ignoreFolders: [],
  allow: [],
  ...SETTINGS,
} as Account;

/** What the first sweep leaves, which is the same every time. */
let prepared: Map<string, string>;

export const openMemoryWorld: OpenWorld = async (kind) => {
  const server = new MemoryServer();
  for (const letter of PAST.ham) server.add('Archive', { letter, flags: ['\\Seen'], date: PAST_DATE });
  for (const letter of PAST.spam) server.add('Junk', { letter, flags: [], date: PAST_DATE });
  const access: World['access'] = (work) => work(server.reader(), server.writer(kind));
  if (!prepared) {
    prepared = new Map();
    await sweepWith(ACCOUNT, memoryStateDir(prepared), access, { now: START });
  }

  return {
    account: ACCOUNT,
    access,
    files: new Map(prepared),
    copies: async () => server.copies,
    append: async (to, message) => server.add(to, message),
    mark: async (copy, flag, on) => server.mark(copy, flag, on),
    copy: async (copy, to) => server.add(to, copy),
    async move(copy, to) {
      server.add(to, copy);
      server.expunge(copy);
    },
    expunge: async (copy) => server.expunge(copy),
    async rename(place) {
      const folder = server.folders.get(place);
      folder.path = OTHER_NAME[folder.path];
    },
    resetUidValidity: async (place) => server.renumber(place),
    close: async () => {},
  };
};
