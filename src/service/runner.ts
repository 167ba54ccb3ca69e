import { type ScheduledTask, schedule } from 'node-cron';
import type { FailureKind } from '../base/failure.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { sweepAccount } from '../sweep/sweep.ts';
import { backOff } from './back-off.ts';
import type { Hosts } from './hosts.ts';
import { type Log, logSweep } from './log.ts';
import { Push } from './push.ts';

/** How long a sweep may go on after the service has been told to stop. */
const GRACE_MS = 3 * SECOND;

/** Sweeps one account whenever there is reason to, and never twice at once. */
export class Runner {
  readonly account: Account;
  readonly #hosts: Hosts;
  readonly #log: Log;
  readonly #spread: number;
  readonly #push: Push;
  readonly #abort = new AbortController();
  #task: ScheduledTask;
  #running: Promise<void> | undefined;
  #wanted = false;
  #stopped = false;
  #retry: NodeJS.Timeout | undefined;
  #failing: { kind: FailureKind; times: number } | undefined;
  #sweeps = 0;

  /** Scheduled sweeps start up to `spread` milliseconds late, so that many accounts do not tick together. */
  constructor(account: Account, hosts: Hosts, log: Log, spread: number) {
    this.account = account;
    this.#hosts = hosts;
    this.#log = log.child({ account: account.name });
    this.#spread = spread;
    this.#push = new Push(account, hosts, this.#log, () => this.#request());
    this.#task = this.#schedule();
    this.#request();
  }

  /** After sleep or a jump of the clock, the connection may be dead and the schedule's timer is wrong. */
  resume(): void {
    void this.#task.destroy();
    this.#task = this.#schedule();
    this.#push.stop();
    if (this.#failing?.kind !== 'login') this.#endBackOff();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#push.stop();
    clearTimeout(this.#retry);
    const grace = setTimeout(() => this.#abort.abort(), GRACE_MS);
    await Promise.all([this.#task.destroy(), this.#running]);
    clearTimeout(grace);
  }

  #schedule(): ScheduledTask {
    const debug = (message: string | Error): void => this.#log.debug(String(message));
    return schedule(this.account.schedule, () => this.#request(), {
      noOverlap: true,
      maxRandomDelay: this.#spread,
      // A late sweep is better than none.
      missedExecutionTolerance: MINUTE,
      logger: { info: debug, warn: debug, error: debug, debug },
    });
  }

  #endBackOff(): void {
    clearTimeout(this.#retry);
    this.#retry = undefined;
    this.#request();
  }

  /** A request made during a sweep is met by one more, since that sweep may have taken its snapshot already. */
  #request(): void {
    this.#wanted = true;
    if (this.#running || this.#retry || this.#stopped) return;
    this.#running = this.#hosts
      .connect(this.account.host, () => this.#sweep())
      .finally(() => {
        this.#running = undefined;
        if (this.#wanted) this.#request();
      });
  }

  async #sweep(): Promise<void> {
    if (this.#stopped) return;
    this.#wanted = false;
    const report = await sweepAccount(this.account, { signal: this.#abort.signal });
    if (this.#stopped && report.failure) return;
    const recovered = this.#failing !== undefined;
    const { failure } = report;
    this.#failing = failure && { kind: failure, times: this.#failing?.kind === failure ? this.#failing.times + 1 : 1 };
    const wait = this.#failing && backOff(this.#failing.kind, this.#failing.times);
    logSweep(this.#log, report, this.#sweeps++ === 0 || recovered, wait && Math.round(wait / SECOND));
    if (this.#stopped) return;
    if (wait) this.#retry = setTimeout(() => this.#endBackOff(), wait);
    else this.#push.start();
  }
}
