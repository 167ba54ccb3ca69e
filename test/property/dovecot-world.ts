import { memoryStateDir } from '../../src/evaluate/memory-mailbox.ts';
import { withWriter } from '../../src/imap/connect.ts';
import { sweepWith } from '../../src/sweep/account.ts';
import { sharedServer } from '../support/fixture.ts';
import { openMailbox } from '../support/mailbox.ts';
import { noKeywords } from '../support/quirks.ts';
import { letterOf, PAST, PAST_DATE, SETTINGS, START } from './letters.ts';
import { type Copy, type OpenWorld, OTHER_NAME, PLACES, type Place, type World } from './world.ts';

const BY_UID = { uid: true };
const EVERYTHING = { uid: true, flags: true, internalDate: true, source: true };

export const openDovecotWorld: OpenWorld = async ({ moves, keywords }) => {
  const server = await sharedServer({ server: 'dovecot', moves, folders: { sent: null, drafts: null } });
  const box = await openMailbox(server, { past: false, settings: SETTINGS, quirks: keywords ? [] : [noKeywords] });
  const { owner, user, account } = box;
  const date = new Date(PAST_DATE);
  user.fill(
    'Archive',
    PAST.ham.map(({ raw }) => ({ raw, date, flags: ['\\Seen'] })),
  );
  user.fill(
    'Junk',
    PAST.spam.map(({ raw }) => ({ raw, date })),
  );
  const paths = Object.fromEntries(PLACES.map((place) => [place, place]));

  async function open(place: Place) {
    const client = await owner.client();
    await client.mailboxOpen(paths[place]);
    return client;
  }

  async function copiesIn(place: Place): Promise<Copy[]> {
    const client = await open(place);
    const { exists, uidValidity } = client.mailbox;
    return (exists === 0 ? [] : await client.fetchAll('1:*', EVERYTHING)).map((row) => ({
      key: `${place} ${uidValidity} ${row.uid}`,
      place,
      uid: row.uid,
      letter: letterOf(row.source),
      flags: [...row.flags].filter((flag) => flag !== '\\Recent'),
      date: new Date(row.internalDate).getTime(),
    }));
  }

  async function on({ place, uid }: Copy, method: string, ...details: unknown[]) {
    const done = await (await open(place))[method]([uid], ...details, BY_UID);
    if (!done) throw new Error(`The server refused the owner's ${method}`);
  }

  const world: World = {
    account,
    access: (work) => withWriter(account, work),
    files: new Map(),
    async copies() {
      const copies = [];
      for (const place of PLACES) copies.push(...(await copiesIn(place)));
      return copies;
    },
    append: (to, { letter, flags, date }) =>
      owner.deliver({ raw: letter.raw, flags: [...flags], date: new Date(date) }, { folder: paths[to] }),
    mark: (copy, flag, set) => on(copy, set ? 'messageFlagsAdd' : 'messageFlagsRemove', [flag]),
    copy: (copy, to) => on(copy, 'messageCopy', paths[to]),
    move: (copy, to) => on(copy, 'messageMove', paths[to]),
    expunge: (copy) => on(copy, 'messageDelete'),
    async rename(place) {
      paths[place] = await owner.rename(paths[place], OTHER_NAME[paths[place]]);
    },
    resetUidValidity: (place) => box.resetUidValidity(paths[place]),
    close: () => box.close(),
  };
  await sweepWith(account, memoryStateDir(world.files), world.access, { now: START });
  return world;
};
