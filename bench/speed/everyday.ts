import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Owner } from '../../test/support/owner.ts';
import type { User } from '../../test/support/server.ts';
import { only, redelivered, repeated } from './mail.ts';
import { bareLogin } from './peers.ts';
import { deliver, type Installation, type Stage, settle } from './stage.ts';
import { atMost, type Row, type Run, shortMedians, under } from './timing.ts';

const SHARING = 5;
const EVERY_KEY = { spamFolders: ['Reported'], digest: 'weekly', rescueJunk: true, expireJunkDays: 30, share: 'home' };

function filesIn(folder: string): Map<string, { size: number; mtimeMs: number }> {
  return new Map(readdirSync(folder).map((name) => [name, statSync(join(folder, name))]));
}

/** Sweeps the first account, and fails unless it did as much of each kind of work as was meant. */
async function sweep({ cli }: Installation, meant: { checked?: number; spam?: number; ham?: number }): Promise<Run> {
  const result = await cli('sweep', 'a0', '--json');
  const [{ checked, learned }] = JSON.parse(result.stdout).accounts;
  const done = { checked, ...learned };
  if (Object.entries(meant).some(([kind, count]) => (count === 0 ? done[kind] !== 0 : !(done[kind] >= count)))) {
    throw new Error(`the sweep did other work than was meant: ${result.stdout}`);
  }
  return result;
}

export async function idle(stage: Stage): Promise<Row[]> {
  const users = [await stage.withPast(), await stage.withPast()];
  for (const user of users) await user.fill('Reported', repeated(only('spam', stage.mail.past), 5));
  const installation = stage.install(users, EVERY_KEY);
  for (let round = 0; round < 2; round++) await installation.cli('sweep', '--quiet');
  const [ours, bare] = await shortMedians(
    () => sweep(installation, { checked: 0 }),
    () => bareLogin(users[0]),
  );
  const before = filesIn(installation.state);
  await sweep(installation, { checked: 0 });
  const written = [...filesIn(installation.state)].filter(([name, file]) => before.get(name)?.mtimeMs !== file.mtimeMs);
  return [
    atMost('Idle `sweep`, with every optional key set', ours, 1.2, bare, 'a bare login'),
    under('Written by it', Number((written.reduce((sum, [, { size }]) => sum + size, 0) / 1e3).toFixed(1)), 10, 'kB'),
  ];
}

/** Gives the accounts 1,500 lessons of each label, and the first of them 10,000 entries of history. */
export async function fill(stage: Stage, users: User[], { cli }: Installation): Promise<void> {
  await cli('sweep', '--quiet');
  for (const label of ['ham', 'spam']) {
    for (const index of users.keys()) {
      await cli(
        'train',
        `--${label}`,
        '--account',
        `a${index}`,
        stage.mboxOf(repeated(only(label, stage.mail.all), 1500)),
      );
    }
  }
  // An entry is the same size for any message, and short ones are swept sooner.
  const shortest = stage.mail.future.toSorted((a, b) => a.raw.length - b.raw.length).slice(0, 100);
  await deliver(users[0], repeated(shortest, 10_000));
  await cli('sweep', '--quiet');
}

async function smallSweeps(stage: Stage, users: User[], where: string): Promise<Row[]> {
  const installation = stage.install(users, users.length > 1 ? { share: 'home' } : {});
  await fill(stage, users, installation);
  const [user] = users;
  const owner = new Owner(user);
  const [spam, ham] = [only('spam', stage.mail.future), only('ham', stage.mail.future)];
  const moveNewest = async (from: string, to: string): Promise<void> => {
    const client = await owner.client();
    await client.mailboxOpen(from);
    await client.messageMove('*', to);
  };
  const arrive = (pile: typeof spam) => owner.deliver({ raw: redelivered(pile.pop()) });
  const [bare, oneSpam, oneHam, drag, relabel] = await shortMedians(
    () => bareLogin(user),
    () => arrive(spam).then(() => sweep(installation, { checked: 1 })),
    () => arrive(ham).then(() => sweep(installation, { checked: 1 })),
    () => moveNewest('INBOX', 'Junk').then(() => sweep(installation, { spam: 1 })),
    () => moveNewest('Junk', 'Archive').then(() => sweep(installation, { ham: 1 })),
  );
  await owner.logOut();
  await settle(user);
  const bytes = [...filesIn(installation.state).values()].reduce((sum, { size }) => sum + size, 0);
  return [
    atMost(`\`sweep\` with one new good message, ${where}`, oneHam, 3, bare, 'a bare login'),
    atMost('With one new spam', oneSpam, 3, bare, 'a bare login'),
    atMost('With one drag', drag, 3, bare, 'a bare login'),
    under('With a correction that rebuilds the model', Number(relabel.toFixed(2)), 1.5, 's'),
    under('State of that account', Number((bytes / 1e6).toFixed(1)), 25, 'MB'),
  ];
}

export async function oneMessage(stage: Stage): Promise<Row[]> {
  return smallSweeps(stage, await stage.usersWith(1), 'on a full account');
}

export async function sharing(stage: Stage): Promise<Row[]> {
  return smallSweeps(stage, await stage.usersWith(SHARING), `among ${SHARING} full accounts that share`);
}
