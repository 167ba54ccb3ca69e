import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repeated } from './mail.ts';
import { trainBogofilter, VERDICTS } from './peers.ts';
import type { Stage } from './stage.ts';
import { asFast, atMost, medians, type Row, type Run, run, runWithMemory } from './timing.ts';

const COUNT = 10_000;

/** The same mail as a Maildir, a TREC index and a list of paths. */
function writeMail(stage: Stage, count: number) {
  const folder = stage.folder();
  const [maildir, index, list] = ['Maildir', 'index', 'list'].map((name) => join(folder, name));
  for (const part of ['cur', 'new', 'tmp']) mkdirSync(join(maildir, part), { recursive: true });
  let number = 0;
  for (const { label, raw } of repeated(stage.mail.all, count)) {
    const path = join(maildir, 'cur', `${1e9 + number++}.bench:2,`);
    writeFileSync(path, raw.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    appendFileSync(index, `${label} ${path}\n`);
    appendFileSync(list, `${path}\n`);
  }
  return { maildir, index, list };
}

async function bogofilterOn(stage: Stage, list: string): Promise<() => Promise<Run>> {
  const words = await trainBogofilter(stage);
  return () => run(['sh', '-c', 'bogofilter -d "$0" -T -b <"$1"', words, list], VERDICTS);
}

export async function classify(stage: Stage): Promise<Row[]> {
  const { cli } = await stage.trained();
  const { maildir, list } = writeMail(stage, COUNT);
  const [peer, ours] = await medians(await bogofilterOn(stage, list), () => cli('classify', maildir));
  return [asFast('`classify` of a Maildir of 10,000', ours, 1.5, peer, '`bogofilter -b`')];
}

export async function files(stage: Stage): Promise<Row[]> {
  const { user, cli, command } = await stage.trained();
  const { maildir, list } = writeMail(stage, COUNT);
  const [mbox, larger] = [COUNT, 3 * COUNT].map((count) => stage.mboxOf(repeated(stage.mail.all, count)));
  const train = (path: string) => () => stage.install([user]).cli('train', '--ham', path);
  const [peer, ...ours] = await medians(
    await bogofilterOn(stage, list),
    () => cli('classify', mbox),
    train(maildir),
    train(mbox),
  );
  const memory: number[] = [];
  for (const path of [mbox, larger]) memory.push((await runWithMemory(command('classify', path))).megabytes);
  const works = ['`classify` of an mbox', '`train` on a Maildir', '`train` on an mbox'];
  return [
    ...works.map((work, index) => asFast(`${work} of 10,000`, ours[index], 0.5, peer, '`bogofilter -b`')),
    {
      work: 'Memory of `classify`',
      measured: `${memory[0]} MB for 10,000, ${memory[1]} MB for 30,000`,
      target: 'flat',
    },
  ];
}

export async function evaluation(stage: Stage): Promise<Row[]> {
  const { cli } = await stage.trained();
  const [small, large] = [writeMail(stage, 6000), writeMail(stage, 60_000)];
  const [ofSmall, ofLarge, classify] = await medians(
    () => cli('evaluate', small.index),
    () => cli('evaluate', large.index),
    () => cli('classify', large.maildir),
  );
  return [
    atMost('`evaluate` of 60,000 messages', ofLarge, 10, ofSmall, 'that of 6,000'),
    atMost('The same', ofLarge, 1.5, classify, '`classify`'),
  ];
}
