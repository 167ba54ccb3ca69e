// Usage: npm run bench [-- CASE…]
import { cpus } from 'node:os';
import { findProgram } from '../../test/support/daemon.ts';
import { everyday } from './everyday.ts';
import { evaluation, files } from './files.ts';
import { largeMailbox } from './large-mailbox.ts';
import { network } from './network.ts';
import { againstIsbg, newMail } from './new-mail.ts';
import { PEERS } from './peers.ts';
import { manyAccounts, manySweeps, service } from './service.ts';
import { openStage } from './stage.ts';
import { RUNS } from './timing.ts';

const CASES = {
  'new-mail': newMail,
  isbg: againstIsbg,
  everyday,
  'large-mailbox': largeMailbox,
  network,
  files,
  evaluate: evaluation,
  service,
  'many-sweeps': manySweeps,
  'many-accounts': manyAccounts,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES);
const unknown = names.filter((name) => !(name in CASES));
if (unknown.length > 0) {
  console.error(`There is no case ${unknown.join(', ')}. The cases are ${Object.keys(CASES).join(', ')}.`);
  process.exit(2);
}
if (!['dovecot', 'time', ...PEERS].every(findProgram)) {
  console.error(`The benchmark needs, on Debian: apt-get install dovecot-imapd time ${PEERS.join(' ')}`);
  process.exit(2);
}

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}, median of ${RUNS} runs\n`);
console.log('| Work | Measured | Target | Met |\n| --- | --- | --- | --- |');
for (const name of names) {
  const stage = await openStage();
  for (const { work, measured, target, met } of await CASES[name](stage).finally(stage.close)) {
    console.log(`| ${work} | ${measured} | ${target} | ${met === undefined ? '' : met ? 'yes' : '**no**'} |`);
  }
}
