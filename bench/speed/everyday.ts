import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Owner } from '../../test/support/owner.ts';
import { bareLogin } from './peers.ts';
import { corpus, deliver, future, redelivered, repeated, type Stage, settle } from './stage.ts';
import { atMost, medians, type Row, run, secondsText, under } from './timing.ts';

/** An account with 1,500 lessons of each label and 10,000 entries of history. */
export async function fullAccount(stage: Stage) {
  const account = await stage.trained();
  const { user, cli } = account;
  for (const label of ['ham', 'spam']) {
    const alike = corpus.filter((message) => message.label === label);
    user.fill(`Learn-${label}`, repeated(alike, 1500));
    await cli('train', `--${label}`, '--folder', `Learn-${label}`);
  }
  await deliver(user, repeated(future, 6000));
  await cli('sweep', '--quiet');
  return account;
}

function filesIn(folder: string): Map<string, { size: number; mtimeMs: number }> {
  return new Map(readdirSync(folder).map((name) => [name, statSync(join(folder, name))]));
}

export async function everyday(stage: Stage): Promise<Row[]> {
  const { user, cli, state, command } = await fullAccount(stage);
  const owner = new Owner(user);
  const spam = future.filter(({ label }) => label === 'spam');
  const ham = future.filter(({ label }) => label === 'ham');
  const sweep = async (expected: RegExp) => {
    const result = await cli('sweep');
    if (!expected.test(result.stdout)) throw new Error(`the sweep did other work than was meant: ${result.stdout}`);
    return result;
  };
  const moveNewest = async (from: string, to: string): Promise<void> => {
    const client = await owner.client();
    await client.mailboxOpen(from);
    await client.messageMove('*', to);
  };
  const arrive = (pile: typeof spam) => owner.deliver({ raw: redelivered(pile.pop()) });

  const [bare, oneSpam, oneHam, drag, relabel, idle] = await medians(
    () => bareLogin(user),
    () => arrive(spam).then(() => sweep(/checked 1,/)),
    () => arrive(ham).then(() => sweep(/checked 1,/)),
    () => moveNewest('INBOX', 'Junk').then(() => sweep(/learnt 1 spam/)),
    () => moveNewest('Junk', 'Archive').then(() => sweep(/and 1 good/)),
    () => sweep(/checked 0,/),
  );
  await owner.logOut();
  await settle(user);

  const before = filesIn(state);
  await cli('sweep');
  const files = [...filesIn(state)];
  const bytesOf = (some: typeof files): number => some.reduce((sum, [, { size }]) => sum + size, 0);
  const written = bytesOf(files.filter(([name, { mtimeMs }]) => before.get(name)?.mtimeMs !== mtimeMs));

  const [{ id }] = JSON.parse((await cli('history', '--moved', '--limit', '1', '--json')).stdout).events;
  const quick = [['--help'], ['status'], ['history']];
  const others = [['check'], ['explain', id], ['classify', ham[0].path], ['history', '--all', '--limit', '0']];
  const [node, ...times] = await medians(
    () => run([process.execPath, '-e', '0']),
    ...[...quick, ...others].map((args) => () => run(command(...args))),
  );
  return [
    atMost('Idle `sweep`', idle, 1.5, bare, 'a bare login'),
    atMost('`sweep` with one new good message', oneHam, 3, bare, 'a bare login'),
    atMost('`sweep` with one new spam', oneSpam, 3, bare, 'a bare login'),
    atMost('`sweep` with one drag', drag, 3, bare, 'a bare login'),
    under('`sweep` that corrects a label', Number(relabel.toFixed(2)), 3, 's'),
    under('State of an account', Number((bytesOf(files) / 1e6).toFixed(1)), 25, 'MB'),
    under('Written by an idle sweep', Number((written / 1e3).toFixed(1)), 10, 'kB'),
    ...quick.map(([name], index) => atMost(`\`${name}\``, times[index], 3, node, '`node -e 0`')),
    ...['`check`', '`explain`', '`classify` of one file', '`history` of 10,000 entries'].map((work, index) => {
      return { work, measured: secondsText(times[quick.length + index]), target: '' };
    }),
  ];
}
