import { backOff } from '../base/back-off.ts';
import { Failure, kindOf, messageOf } from '../base/failure.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { watchInbox } from '../imap/watch.ts';
import type { Hosts } from './hosts.ts';
import type { Log } from './log.ts';

/** A connection that lasted this long was a good one, and the back-off starts again. */
const LASTING_MS = MINUTE;

/**
 * Holds an account's IDLE connection. It never reconnects by itself: it asks for a sweep, and a sweep that has logged in
 * starts it again. That way a refused password is tried in one place only.
 */
export class Push {
  readonly #account: Account;
  readonly #hosts: Hosts;
  readonly #log: Log;
  readonly #wake: () => void;
  #watching: AbortController | undefined;
  #waiting: NodeJS.Timeout | undefined;
  #unsupported = false;
  #crowdedOut = false;
  #failures = 0;

  constructor(account: Account, hosts: Hosts, log: Log, wake: () => void) {
    this.#account = account;
    this.#hosts = hosts;
    this.#log = log;
    this.#wake = wake;
  }

  start(): void {
    if (this.#watching || this.#waiting || this.#unsupported) return;
    const watching = new AbortController();
    const began = performance.now();
    const watch = this.#hosts.watch(this.#account.host, () => watchInbox(this.#account, this.#wake, watching.signal));
    if (!watch && !this.#crowdedOut) {
      this.#log.warn('"connectionsPerHost" leaves no connection for IDLE, so only the schedule applies');
    }
    this.#crowdedOut = !watch;
    if (!watch) return;
    this.#watching = watching;
    watch.then(
      () => {
        if (watching.signal.aborted) return;
        this.#unsupported = true;
        this.#log.info('the server has no IDLE, so only the schedule applies');
      },
      (error: unknown) => {
        if (!watching.signal.aborted) this.#lost(error, performance.now() - began);
      },
    );
  }

  stop(): void {
    this.#watching?.abort();
    clearTimeout(this.#waiting);
    this.#watching = undefined;
    this.#waiting = undefined;
  }

  #lost(error: unknown, lasted: number): void {
    this.#failures = lasted < LASTING_MS ? this.#failures + 1 : 1;
    const wait = backOff(kindOf(error), this.#failures, error instanceof Failure ? error.retryAfter : 0);
    this.#log.warn(
      { error: messageOf(error), retryInSeconds: Math.round(wait / SECOND) },
      'stopped watching the inbox',
    );
    this.#watching = undefined;
    this.#waiting = setTimeout(() => {
      this.#waiting = undefined;
      this.#wake();
    }, wait);
  }
}
