// Usage: npm run bench [-- CASE… --corpus INDEX…]
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { findProgram } from '../../test/support/daemon.ts';
import { commands } from './commands.ts';
import { idle, oneMessage, sharing } from './everyday.ts';
import { classify, evaluation, files } from './files.ts';
import { largeMailbox } from './large-mailbox.ts';
import { loadMail } from './mail.ts';
import { network } from './network.ts';
import { againstIsbg, newMail } from './new-mail.ts';
import { manyAccounts, manySweeps, service } from './service.ts';
import { openStage, type Stage } from './stage.ts';
import type { Row } from './timing.ts';

interface Case {
  measure: (stage: Stage) => Promise<Row[]>;
  /** The programs of Debian's packages of the same names. */
  peers?: string[];
  /** It runs on every corpus given, and not only on the first. */
  each?: boolean;
  /** It runs only when it is named. */
  extra?: boolean;
}

const CASES: Record<string, Case> = {
  'new-mail': { measure: newMail, peers: ['imapfilter', 'bogofilter'], each: true },
  classify: { measure: classify, peers: ['bogofilter'], each: true },
  idle: { measure: idle },
  'one-message': { measure: oneMessage },
  sharing: { measure: sharing },
  commands: { measure: commands },
  'large-mailbox': { measure: largeMailbox },
  network: { measure: network },
  service: { measure: service },
  'many-accounts': { measure: manyAccounts },
  isbg: { measure: againstIsbg, peers: ['isbg', 'spamd', 'spamc'], extra: true },
  files: { measure: files, peers: ['bogofilter'], extra: true },
  evaluate: { measure: evaluation, extra: true },
  'many-sweeps': { measure: manySweeps, extra: true },
};

function refuse(words: string): never {
  console.error(words);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  options: { corpus: { type: 'string', multiple: true } },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : Object.keys(CASES).filter((name) => !CASES[name].extra);
const unknown = names.filter((name) => !(name in CASES));
if (unknown.length > 0)
  refuse(`There is no case ${unknown.join(', ')}. The cases are ${Object.keys(CASES).join(', ')}.`);
const peers = [...new Set(names.flatMap((name) => CASES[name].peers ?? []))];
if (!['dovecot', 'time', ...peers].every(findProgram)) {
  refuse(`The benchmark needs, on Debian: apt-get install dovecot-imapd time ${peers.join(' ')}`);
}
const corpora = (values.corpus ?? [undefined]).map(loadMail);

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}\n`);
console.log('| Work | Mail | Measured | Bound | Within it |\n| --- | --- | --- | --- | --- |');
for (const name of names) {
  const began = performance.now();
  for (const mail of CASES[name].each ? corpora : corpora.slice(0, 1)) {
    const stage = await openStage(mail);
    for (const { work, measured, target, met } of await CASES[name].measure(stage).finally(stage.close)) {
      console.log(
        `| ${work} | ${mail.name} | ${measured} | ${target} | ${met === undefined ? '' : met ? 'yes' : '**no**'} |`,
      );
    }
  }
  console.error(`(${name} took ${Math.round((performance.now() - began) / 1000)} s)`);
}
