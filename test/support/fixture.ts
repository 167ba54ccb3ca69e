import { afterAll, describe, expect, onTestFinished } from 'vitest';
import { hasDovecot, startDovecot } from './dovecot.ts';
import type { DovecotOptions } from './dovecot-config.ts';
import { startEmbedded } from './embedded.ts';
import { type MailboxOptions, openMailbox } from './mailbox.ts';
import { noKeywords } from './quirks.ts';
import type { Server } from './server.ts';

export interface FixtureOptions extends MailboxOptions, DovecotOptions {
  /** Dovecot where it is installed, unless this says otherwise. */
  server?: 'dovecot' | 'embedded' | ((options: DovecotOptions) => Promise<Server>);
  /** `false`: the server forgets keywords. */
  keywords?: boolean;
}

const running = new Map<string, Promise<Server>>();
afterAll(() => Promise.all([...running.values()].map(async (server) => (await server).stop())));

/** For tests that the embedded server cannot serve. Where Dovecot is missing, the global set-up says so. */
export const describeOnDovecot = describe.skipIf(!hasDovecot);

/** One server for each set of options, shared by the tests of a file. */
export function sharedServer({ server = hasDovecot ? 'dovecot' : 'embedded', ...options }: FixtureOptions = {}) {
  const start = typeof server === 'function' ? server : { dovecot: startDovecot, embedded: startEmbedded }[server];
  const key = start.name + JSON.stringify(options);
  if (!running.has(key)) running.set(key, start(options));
  return running.get(key) as ReturnType<typeof startDovecot>;
}

/** A mailbox with a small past, never swept, that lasts as long as the running test. */
export async function freshMailbox({ past, settings, quirks = [], seed, keywords, ...server }: FixtureOptions = {}) {
  const options = { past, settings, seed, quirks: keywords === false ? [noKeywords, ...quirks] : quirks };
  const box = await openMailbox(await sharedServer(server), options);
  onTestFinished(() => box.close());
  return box;
}

/** The same after its first sweep, with the proxy's record cleared. */
export async function sweptMailbox(options: FixtureOptions = {}) {
  const box = await freshMailbox(options);
  const { ok, error } = await box.sweep();
  expect({ ok, error }).toEqual({ ok: true });
  box.proxy.clearRecord();
  return box;
}
