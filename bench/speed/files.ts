import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { trainBogofilter, VERDICTS } from './peers.ts';
import { corpus, repeated, type Stage } from './stage.ts';
import { asFast, atMost, medians, type Row, run, runWithMemory } from './timing.ts';

/** The same mail as a Maildir, an mbox, a TREC index and a list of paths. */
function writeMail(stage: Stage, count: number) {
  const folder = stage.folder();
  const [maildir, mbox, index, list] = ['Maildir', 'mbox', 'index', 'list'].map((name) => join(folder, name));
  for (const part of ['cur', 'new', 'tmp']) mkdirSync(join(maildir, part), { recursive: true });
  let number = 0;
  for (const { label, raw } of repeated(corpus, count)) {
    const path = join(maildir, 'cur', `${1e9 + number++}.bench:2,`);
    const text = raw.toString('latin1').replaceAll('\r\n', '\n');
    writeFileSync(path, text, 'latin1');
    appendFileSync(mbox, `From bench Thu Jan  1 00:00:00 2004\n${text.replace(/^>*From /gm, '>$&')}\n`, 'latin1');
    appendFileSync(index, `${label} ${path}\n`);
    appendFileSync(list, `${path}\n`);
  }
  return { maildir, mbox, index, list };
}

export async function files(stage: Stage): Promise<Row[]> {
  const { user, cli, command } = await stage.trained();
  const words = await trainBogofilter(stage);
  const [small, { maildir, mbox, list }] = [writeMail(stage, 6000), writeMail(stage, 30_000)];
  const train = (path: string) => () => stage.install([user]).cli('train', '--ham', path);
  const [peer, ...ours] = await medians(
    () => run(['sh', '-c', 'bogofilter -d "$0" -T -b <"$1"', words, list], VERDICTS),
    () => cli('classify', maildir),
    () => cli('classify', mbox),
    train(maildir),
    train(mbox),
  );
  const memory: number[] = [];
  for (const path of [small.mbox, mbox]) memory.push((await runWithMemory(command('classify', path))).megabytes);
  const works = ['`classify`', '`train`'].flatMap((name) =>
    ['Maildir', 'mbox'].map((kind) => `${name}, 30,000-message ${kind}`),
  );
  return [
    ...works.map((work, index) => asFast(work, ours[index], 0.5, peer, '`bogofilter -b`')),
    { work: 'Memory of `classify`', measured: `${memory[0]} MB for 6,000, ${memory[1]} MB for 30,000`, target: 'flat' },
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
