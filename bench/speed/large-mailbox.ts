import { DAY } from '../../src/base/time.ts';
import { only, repeated } from './mail.ts';
import { bareLogin } from './peers.ts';
import { type Stage, settle } from './stage.ts';
import { atMost, medians, type Row, runWithMemory, shortMedians, under } from './timing.ts';

const FOLDERS = 50;

async function mailboxOf(stage: Stage, size: number) {
  const user = await stage.server.addUser();
  const date = new Date(Date.now() - 20 * DAY);
  function* old(label: string, count: number, flags: string[]) {
    for (const { raw } of repeated(only(label, stage.mail.all), count)) yield { raw, flags, date };
  }
  user.fill('INBOX', old('ham', size, ['\\Seen']));
  user.fill('Junk', old('spam', 1000, []));
  for (let number = 1; number <= FOLDERS; number++) user.fill(`Folder${number}`, old('ham', 20, ['\\Seen']));
  await settle(user);
  return user;
}

export async function largeMailbox(stage: Stage): Promise<Row[]> {
  const [small, large] = [await mailboxOf(stage, 10_000), await mailboxOf(stage, 100_000)];
  let megabytes = 0;
  const firstSweep = (user: typeof small) => async () => {
    const result = await runWithMemory(stage.install([user]).command('sweep', '--quiet'));
    megabytes = Math.max(megabytes, result.megabytes);
    return result;
  };
  const [ofSmall, ofLarge] = await medians(firstSweep(small), firstSweep(large));
  const { cli } = stage.install([large]);
  await cli('sweep', '--quiet');
  const [idle, bare] = await shortMedians(
    () => cli('sweep'),
    () => bareLogin(large),
  );
  for (const user of [small, large]) await user.remove();
  return [
    atMost('First `sweep` of 100,000 messages', ofLarge, 1.5, ofSmall, 'that of 10,000'),
    under('Its memory', megabytes, 300, 'MB'),
    atMost(`Idle \`sweep\`, 100,000 messages and ${FOLDERS} folders`, idle, 1.5, bare, 'a bare login'),
  ];
}
