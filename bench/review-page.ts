// Times the review page on full histories. Usage: npx tsx bench/review-page.ts [ACCOUNTS]
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tenThousand, writeVerdicts } from '../test/web/records.ts';
import { enter } from '../test/web/site.ts';

const RUNS = 11;
const CLI = 'dist/mailsweep.js';

const folder = mkdtempSync(join(tmpdir(), 'mailsweep-'));
const config = join(folder, 'accounts.json');
const names = Array.from({ length: Number(process.argv[2] ?? 50) }, (_, n) => `account${n}`);
// Nothing here connects.
const accounts = names.map((name) => ({ name, host: '127.0.0.1', user: name, password: 'unused' }));
writeFileSync(config, JSON.stringify({ accounts }), { mode: 0o600 });
for (const name of names) writeVerdicts(join(folder, 'state', name), tenThousand(name));

async function time(work: () => unknown) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

const server = spawn(process.execPath, [CLI, '--config', config, 'web', '--port', '0']);
let link = '';
const started = await time(async () => {
  link = /http\S+/.exec(String(await once(server.stdout, 'data')))[0];
});
console.log(`${started} ms\tuntil the link is printed`);
const { get } = await enter(link);

for (const path of ['', 'accounts', 'history', 'history?q=1234', 'history?q=example', 'history?page=10000']) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    times.push(
      await time(async () => {
        const { status } = await get(path);
        if (status !== 200) throw new Error(`/${path} answered ${status}`);
      }),
    );
  }
  console.log(`${times.toSorted((a, b) => a - b)[RUNS >> 1]} ms (the first: ${times[0]} ms)\t/${path}`);
}
console.log(`${Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', `${server.pid}`])) / 1024)} MB\tof memory`);
server.kill();
rmSync(folder, { recursive: true });
