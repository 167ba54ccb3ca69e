import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Owner } from '../../test/support/owner.ts';
import { startProxy } from '../../test/support/proxy.ts';
import { only, redelivered, repeated } from './mail.ts';
import { deliver, type Stage } from './stage.ts';
import { medians, quantile, type Row, under, usageOf } from './timing.ts';

const REST_SECONDS = 60;
const WATCHED_SECONDS = 10;
const DELIVERIES = 40;

/** Starts `run`, and follows its log. */
function startService([program, ...args]: string[]) {
  const child = spawn(program, [...args, '--verbose'], { stdio: ['ignore', 'ignore', 'pipe'] });
  const totals = { sweeps: 0, checked: 0, moved: 0, failures: 0 };
  createInterface(child.stderr).on('line', (line) => {
    const { msg, checked = 0, moved = 0 } = JSON.parse(line);
    totals.sweeps += Number(msg === 'swept');
    totals.failures += Number(msg === 'sweep failed');
    totals.checked += checked;
    totals.moved += moved;
  });
  return {
    totals,
    usage: () => usageOf(child.pid),
    async until(reached: () => boolean): Promise<void> {
      const deadline = Date.now() + 20 * 60_000;
      while (!reached()) {
        if (totals.failures > 0 || child.exitCode !== null || Date.now() > deadline)
          throw new Error('the service failed');
        await sleep(5);
      }
    },
    async stop(): Promise<void> {
      child.kill();
      await once(child, 'exit');
    },
  };
}

export async function service(stage: Stage): Promise<Row[]> {
  const spam = only('spam', stage.mail.future);
  const users = await stage.usersWith(5);
  const { cli, command } = stage.install(users);
  await cli('sweep', '--quiet');
  const { totals, usage, until, stop } = startService(command('run'));
  await until(() => totals.sweeps >= 2 * users.length);

  const delays: number[] = [];
  const owners = users.map((user) => new Owner(user));
  for (let count = 0; delays.length < DELIVERIES; count++) {
    const before = { ...totals };
    await owners[count % owners.length].deliver({ raw: redelivered(spam[count % spam.length]) });
    const began = performance.now();
    await until(() => totals.checked > before.checked);
    if (totals.moved > before.moved) delays.push((performance.now() - began) / 1000);
  }
  for (const owner of owners) await owner.logOut();

  await sleep(REST_SECONDS * 1000);
  const rested = usage();
  await sleep(WATCHED_SECONDS * 1000);
  const { resident, cpu } = usage();
  await stop();
  return [
    under('`run`: delivery to Junk, 95th percentile', Number(quantile(delays, 0.95).toFixed(2)), 1.5, 's'),
    under('`run` at rest after that, 5 accounts', resident, 120, 'MB'),
    { work: 'Its CPU time', measured: `${(cpu - rested.cpu).toFixed(2)} s in ${WATCHED_SECONDS} s`, target: 'none' },
  ];
}

export async function manySweeps(stage: Stage): Promise<Row[]> {
  const users = await stage.usersWith(30, stage.mail.past.slice(-100));
  const { cli, command } = stage.install(users, { schedule: '* * * * * *' });
  await cli('sweep', '--quiet');
  const { totals, usage, until, stop } = startService(command('run'));
  const samples: string[] = [];
  for (const sweeps of [1000, 5000, 10_000]) {
    await until(() => totals.sweeps >= sweeps);
    samples.push(`${usage().resident} MB after ${sweeps.toLocaleString('en')}`);
  }
  await stop();
  return [{ work: '`run` over 10,000 sweeps', measured: samples.join(', '), target: 'flat' }];
}

export async function manyAccounts(stage: Stage): Promise<Row[]> {
  const users = await stage.usersWith(500, stage.mail.past.slice(-100));
  const proxy = await startProxy(stage.server);
  const { cli, command } = stage.install(users, { port: proxy.port, schedule: '* * * * *' });
  await cli('sweep', '--quiet');
  const [idle] = await medians(() => cli('sweep', '--quiet'));

  const arrivals = [...repeated(stage.mail.future, 5 * users.length)];
  for (const user of users) await deliver(user, arrivals.splice(0, 5));
  const { totals, usage, until, stop } = startService(command('run'));
  let connections = 0;
  await until(() => {
    connections = Math.max(connections, proxy.links.size);
    return totals.checked >= 0.99 * 5 * users.length;
  });
  const { peak } = usage();
  await stop();
  await proxy.stop();
  return [
    under('Idle round of 500 accounts', Number(idle.toFixed(1)), 10, 's'),
    under('`run` while each of 500 accounts gets mail', peak, 500, 'MB'),
    under('Its connections to one host', connections, 20, 'at once'),
  ];
}
