// Each scene sets a mailbox up for one operation, and says what that operation must leave.
import { withWriter } from '../../src/imap/connect.ts';
import { addWish } from '../../src/ledger/wishes.ts';
import { identityOf } from '../../src/mail/identity.ts';
import { type Correction, correct, correctWith } from '../../src/review/correct.ts';
import type { StateDir } from '../../src/store/state-dir.ts';
import { sweepWith } from '../../src/sweep/account.ts';
import { giveKnownSender, KNOWN } from '../scenarios/known-sender.ts';
import { checked } from '../senders/delivery.ts';
import { daysAgo, type openMailbox } from '../support/mailbox.ts';
import type { Message } from '../support/post.ts';

export type Box = Awaited<ReturnType<typeof openMailbox>>;

export interface Operation {
  /** Each of these says whether it reported success. */
  run(box: Box): Promise<boolean>;
  runOn(box: Box, dir: StateDir): Promise<boolean>;
  command?: string[];
  /** The owner asked for it, so a sweep finishes it only if it had begun. */
  requested?: true;
}

export interface Staged extends Operation {
  /** Where each message ends, and what it teaches. */
  cast: [Message, string, string][];
  digests?: number;
}

export type Scene = (box: Box) => Promise<Staged>;

const SWEEP: Operation = {
  run: async (box) => (await box.sweep()).ok,
  runOn: async ({ account }, dir) => (await sweepWith(account, dir, (work) => withWriter(account, work))).ok,
  command: ['sweep'],
};

function correcting(messages: Message[], correction: Correction): Operation {
  const ids = messages.map(({ raw }) => identityOf(raw));
  const succeeds = (work: ReturnType<typeof correct>) =>
    work.then(
      (results) => results.every(({ outcome }) => outcome === 'done' || outcome === 'already'),
      () => false,
    );
  return {
    run: ({ account }) => succeeds(correct(account, ids, correction)),
    runOn: ({ account }, dir) =>
      succeeds(
        addWish(dir, ids, correction).then(() =>
          correctWith({ account, dir }, (work) => withWriter(account, work), ids, correction),
        ),
      ),
    command: { 'not-spam': ['undo', ...ids], return: ['undo', '--last'] }[correction],
    requested: true,
  };
}

/** Mail that the owner has marked as deleted, and may yet want back. A bare EXPUNGE would destroy it. */
async function leaveDeletedMail({ owner, post, junk }: Box) {
  for (const folder of ['INBOX', junk]) await owner.deliver(post.ham(), { folder, flags: ['\\Deleted'] });
}

const learningAndMoving: Scene = async (box) => {
  const { owner, post, junk, archive } = box;
  const [rescued, dragged, junked, ...spam] = Array.from({ length: 5 }, () => post.spam());
  const [relabelled, filed, answered, ham] = Array.from({ length: 4 }, () => post.ham());
  await box.sweep();
  await owner.deliver([rescued, { ...dragged, flags: ['\\Seen'] }, answered]);
  await owner.deliver([relabelled, filed], { folder: junk });
  await box.sweep();

  await owner.drag(rescued, 'INBOX', { from: junk });
  await owner.drag(relabelled, 'INBOX', { by: 'copy', expunge: false });
  await owner.drag(filed, archive);
  await owner.drag(dragged, junk, { by: 'append' });
  await owner.answer(answered);
  await owner.deliver(junked, { folder: junk });
  await owner.deliver([spam[0], ham, spam[1]]);
  await leaveDeletedMail(box);
  return {
    ...SWEEP,
    cast: [
      [rescued, 'INBOX', 'strong ham'],
      [relabelled, 'INBOX', 'strong ham'],
      [filed, archive, 'weak ham'],
      [dragged, junk, 'strong spam'],
      [answered, 'INBOX', 'weak ham'],
      [junked, junk, 'weak spam'],
      [ham, 'INBOX', 'none'],
      [spam[0], junk, 'none'],
      [spam[1], junk, 'none'],
    ],
  };
};

const firstSweep: Scene = async (box) => {
  const { owner, post, past, junk, sent } = box;
  const [ham, fromFriend, ...spam] = [post.ham(), post.spam({ from: 'friend@example.net' }), post.spam(), post.spam()];
  await owner.deliver(post.ham({ from: 'ann@example.org', to: fromFriend.from }), { folder: sent });
  await owner.deliver([spam[0], ham, fromFriend, spam[1]]);
  await leaveDeletedMail(box);
  return {
    ...SWEEP,
    cast: [
      [past.ham[0], 'INBOX', 'weak ham'],
      [past.spam[0], junk, 'weak spam'],
      [ham, 'INBOX', 'none'],
      [fromFriend, 'INBOX', 'none'],
      [spam[0], junk, 'none'],
      [spam[1], junk, 'none'],
    ],
  };
};

export const CHORES = { past: false, settings: { rescueJunk: true, expireJunkDays: 20, digest: 'daily' } } as const;

/** It needs `CHORES` for its options. */
const chores: Scene = async (box) => {
  const { owner, post, junk, trash } = box;
  const past = await giveKnownSender(box, { ham: 16, spam: 4 });
  await box.sweep({ now: daysAgo(25).getTime() });
  const [good, spam] = [checked(post.ham(KNOWN)), post.spam()];
  await owner.deliver(good, { folder: junk });
  await owner.deliver(spam);
  await leaveDeletedMail(box);
  return {
    ...SWEEP,
    cast: [
      [past.junk[0], trash, 'weak spam'],
      [good, 'INBOX', 'none'],
      [spam, junk, 'none'],
    ],
    digests: 1,
  };
};

/** The owner corrects what a sweep did with two messages of one kind, and leaves a third. */
function correction(kind: 'spam' | 'ham', wish: Correction, lesson: string): Scene {
  return async (box) => {
    const { owner, post, junk } = box;
    const [left, ...corrected] = [post[kind](), post[kind](), post[kind]()];
    await owner.deliver(left);
    await box.sweep();
    await owner.deliver(corrected);
    await box.sweep();
    await leaveDeletedMail(box);
    const [from, to] = kind === 'spam' ? [junk, 'INBOX'] : ['INBOX', junk];
    return {
      ...correcting(corrected, wish),
      cast: [
        [left, from, 'none'],
        [corrected[0], to, lesson],
        [corrected[1], to, lesson],
      ],
    };
  };
}

export const SCENES = {
  'a sweep that learns and moves': learningAndMoving,
  'a first sweep': firstSweep,
  'a sweep that rescues, expires and sends a digest': chores,
  'an undo': correction('spam', 'not-spam', 'strong ham'),
  'an undo of the last sweep': correction('spam', 'return', 'none'),
  'a report of spam': correction('ham', 'spam', 'strong spam'),
};
