import { cpSync } from 'node:fs';
import { fill } from './everyday.ts';
import type { Installation, Stage } from './stage.ts';
import { medians, type Row, run, secondsText } from './timing.ts';

/** The median seconds of each command that a person waits for. */
async function timesOf(stage: Stage, { cli, command, home }: Installation): Promise<Map<string, number>> {
  const [{ id }] = JSON.parse((await cli('history', '--all', '--limit', '1', '--json')).stdout).events;
  const removeFromCopy = () => {
    const copy = stage.folder();
    cpSync(home, copy, { recursive: true });
    return run(command('remove', 'a0', '--yes').map((word) => word.replace(home, copy)));
  };
  const commands = {
    '--help': () => cli('--help'),
    status: () => cli('status'),
    history: () => cli('history'),
    'history --all --limit 0': () => cli('history', '--all', '--limit', '0'),
    check: () => cli('check'),
    'explain ID': () => cli('explain', id),
    'classify FILE': () => cli('classify', stage.mail.future[0].path),
    'block SENDER': () => cli('block', '@shop.example'),
    'allow SENDER': () => cli('allow', '@shop.example'),
    digest: () => cli('digest'),
    'remove ACCOUNT': removeFromCopy,
  };
  const times = await medians(...Object.values(commands));
  return new Map(Object.keys(commands).map((name, index) => [name, times[index]]));
}

export async function commands(stage: Stage): Promise<Row[]> {
  const account = await stage.trained();
  const small = await timesOf(stage, account);
  await fill(stage, [account.user], account);
  const full = await timesOf(stage, account);
  return Array.from(small, ([name, seconds]) => {
    const measured = `${secondsText(seconds)} on a new account, ${secondsText(full.get(name))} on a full one`;
    return { work: `\`${name}\``, measured, target: '' };
  });
}
