import { Hono } from 'hono';
import { Counter, Gauge, Registry } from 'prom-client';
import { groupBy } from '../base/group.ts';
import { SECOND } from '../base/time.ts';
import { RECENT_DAYS } from '../review/activity.ts';
import type { Health } from '../review/health.ts';
import type { Overview } from './records.ts';

/** An account that is named after its address is known to monitors by its place in the config instead. */
function labelOf({ name }: Health, index: number): string {
  return name.includes('@') ? `unnamed@${index + 1}` : name;
}

type MetricOptions = { name: string; help: string; labelNames: string[]; registers: Registry[] };

function registryOf(overviews: Overview[]): Registry {
  const registry = new Registry();
  const about = (name: string, help: string, ...labels: string[]): MetricOptions => ({
    name: `mailsweep_${name}`,
    help,
    labelNames: ['account', ...labels],
    registers: [registry],
  });
  const sweeps = new Counter(about('sweeps_total', 'Sweeps, failed ones included.'));
  const failures = new Counter(about('sweep_failures_total', 'Sweeps that failed.'));
  const moves = new Counter(about('moves_total', 'Messages that sweeps moved to Junk.'));
  const messages = new Gauge(
    about('recent_messages', `Mail of the last ${RECENT_DAYS} days, by where it ended.`, 'ending'),
  );
  const lessons = new Gauge(about('lessons', 'Lessons that were said or seen.', 'label'));
  const inferred = new Gauge(about('inferred_lessons', 'Lessons that were inferred.', 'label'));
  const success = new Gauge(about('last_success_timestamp_seconds', 'When a sweep last succeeded, or 0.'));
  const warnings = new Gauge(about('warnings', 'Warnings that "mailsweep status" shows.'));
  const healthy = new Gauge(about('healthy', '1 if the account is ok, learning or observing.'));
  for (const [index, { health, tally }] of overviews.entries()) {
    const account = labelOf(health, index);
    sweeps.inc({ account }, health.totals.sweeps);
    failures.inc({ account }, health.totals.failures);
    moves.inc({ account }, health.totals.moved);
    for (const [label, count] of Object.entries(health.lessons)) lessons.set({ account, label }, count);
    for (const [label, count] of Object.entries(health.inferred)) inferred.set({ account, label }, count);
    for (const [ending, count] of Object.entries(tally)) messages.set({ account, ending }, count);
    warnings.set({ account }, health.warnings.length);
    success.set({ account }, (health.succeeded ?? 0) / SECOND);
    healthy.set({ account }, Number(health.healthy));
  }
  return registry;
}

/** These do not need the page's token, so they give only counts: no mail, address or error. */
export function monitorRoutes(overviews: () => Promise<Overview[]>): Hono {
  return new Hono()
    .get('/healthz', async (c) => {
      const healths = (await overviews()).map(({ health }) => health);
      const ok = healths.length > 0 && healths.every(({ healthy }) => healthy);
      const counts = [...groupBy(healths, ({ condition }) => condition)].map(([name, all]) => [name, all.length]);
      return c.json({ ok, accounts: Object.fromEntries(counts) }, ok ? 200 : 503);
    })
    .get('/metrics', async (c) => {
      const registry = registryOf(await overviews());
      return c.body(await registry.metrics(), 200, { 'Content-Type': registry.contentType });
    })
    .onError((_, c) => c.json({ ok: false, error: 'Run "mailsweep status" to see what is wrong.' }, 503));
}
