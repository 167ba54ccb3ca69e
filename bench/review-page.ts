// Times the review page on full histories. Usage: npx tsx bench/review-page.ts [ACCOUNTS]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openStateDir } from '../src/store/state-dir.ts';
import { serve } from '../src/web/server.ts';
import { tenThousand, writeVerdicts } from '../test/web/records.ts';
import { enter } from '../test/web/site.ts';

const RUNS = 11;
const folder = mkdtempSync(join(tmpdir(), 'mailsweep-'));
const accounts = Array.from({ length: Number(process.argv[2] ?? 5) }, (_, n) => {
  const name = `account${n}`;
  writeVerdicts(join(folder, name), tenThousand(name));
  return { name, stateDir: join(folder, name) };
});
const server = await serve({ config: async () => ({ accounts }) }, { dir: openStateDir(folder), port: 0 });
const { get } = await enter(server.link);

async function time(path: string) {
  const start = performance.now();
  const { status } = await get(path);
  if (status !== 200) throw new Error(`/${path} answered ${status}`);
  return Math.round(performance.now() - start);
}

console.log(`${await time('history')} ms\tthe first request, which reads every file`);
for (const path of ['', 'accounts', 'history', 'history?q=1234', 'history?page=1000']) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await time(path));
  console.log(`${times.sort((a, b) => a - b)[RUNS >> 1]} ms\t/${path}`);
}
server.close();
rmSync(folder, { recursive: true });
