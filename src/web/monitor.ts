import { Hono } from 'hono';
import pMap from 'p-map';
import { Counter, Gauge, Registry } from 'prom-client';
import { groupBy } from '../base/group.ts';
import { SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { type Health, healthOf } from '../review/health.ts';

export function healthOfAll(accounts: Account[], now = Date.now()): Promise<Health[]> {
  return pMap(accounts, (account) => healthOf(account, now), { concurrency: 16 });
}

/** An account that is named after its address is known to monitors by its place in the config instead. */
function labelOf({ name }: Health, index: number): string {
  return name.includes('@') ? `unnamed@${index + 1}` : name;
}

function registryOf(healths: Health[]): Registry {
  const registry = new Registry();
  const about = (name: string, help: string, ...labels: string[]) => ({
    name: `mailsweep_${name}`,
    help,
    labelNames: ['account', ...labels],
    registers: [registry],
  });
  const sweeps = new Counter(about('sweeps_total', 'Sweeps, failed ones included.'));
  const failures = new Counter(about('sweep_failures_total', 'Sweeps that failed.'));
  const moves = new Counter(about('moves_total', 'Messages that sweeps moved to Junk.'));
  const lessons = new Gauge(about('lessons', 'Lessons kept.', 'label'));
  const success = new Gauge(about('last_success_timestamp_seconds', 'When a sweep last succeeded, or 0.'));
  const healthy = new Gauge(about('healthy', '1 if the account is ok, learning or observing.'));
  for (const [index, health] of healths.entries()) {
    const account = labelOf(health, index);
    sweeps.inc({ account }, health.totals.sweeps);
    failures.inc({ account }, health.totals.failures);
    moves.inc({ account }, health.totals.moved);
    for (const [label, count] of Object.entries(health.lessons)) lessons.set({ account, label }, count);
    success.set({ account }, (health.succeeded ?? 0) / SECOND);
    healthy.set({ account }, Number(health.healthy));
  }
  return registry;
}

/** These do not need the page's token, so they give only counts: no mail, address or error. */
export function monitorRoutes(accounts: () => Promise<Account[]>): Hono {
  return new Hono()
    .get('/healthz', async (c) => {
      const healths = await healthOfAll(await accounts());
      const ok = healths.every(({ healthy }) => healthy);
      const counts = [...groupBy(healths, ({ condition }) => condition)].map(([name, all]) => [name, all.length]);
      return c.json({ ok, accounts: Object.fromEntries(counts) }, ok ? 200 : 503);
    })
    .get('/metrics', async (c) => {
      const registry = registryOf(await healthOfAll(await accounts()));
      return c.body(await registry.metrics(), 200, { 'Content-Type': registry.contentType });
    })
    .onError((_, c) => c.json({ ok: false, error: 'Run "mailsweep status" to see what is wrong.' }, 503));
}
