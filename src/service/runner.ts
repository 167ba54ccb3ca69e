import { setTimeout as sleep } from 'node:timers/promises';
import { type ScheduledTask, schedule } from 'node-cron';
import { backOff } from '../base/back-off.ts';
import type { FailureKind } from '../base/failure.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { sweepAccount } from '../sweep/account.ts';
import type { Hosts } from './hosts.ts';
import { type Log, logSweep } from './log.ts';
import { Push } from './push.ts';
import { watchForRepair } from './wake-ups.ts';

/** How long a sweep may go on after the service has been told to stop. */
const GRACE_MS = 3 * SECOND;
/** How long it then has to wind up. One that waits for a password command or for DNS is left behind. */
const WIND_UP_MS = SECOND;

/** Sweeps one account whenever there is reason to, and never twice at once. */
export class Runner {
  readonly account: Account;
  readonly #hosts: Hosts;
  readonly #log: Log;
  readonly #spread: number;
  readonly #push: Push;
  readonly #abort = new AbortController();
  #task: ScheduledTask;
  /** A sweep is under way, or waits for a connection. */
  #busy = false;
  #sweeping: Promise<void> | undefined;
  #wanted = false;
  #stopped = false;
  #cancelBackOff: (() => void) | undefined;
  #failing: { kind: FailureKind; times: number; asked?: number } | undefined;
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
    if (this.#stopped) return;
    void this.#task.destroy();
    this.#task = this.#schedule();
    this.#push.stop();
    if (this.#failing?.kind === 'login' || this.#failing?.asked) return;
    if (this.#failing) this.#failing.times = 0;
    this.#endBackOff();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#push.stop();
    this.#cancelBackOff?.();
    await this.#task.destroy();
    const finish = (limit: number) => Promise.race([this.#sweeping, sleep(limit, undefined, { ref: false })]);
    await finish(GRACE_MS);
    this.#abort.abort();
    await finish(WIND_UP_MS);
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

  #backOff(wait: number): void {
    const timer = setTimeout(() => this.#endBackOff(), wait);
    const unwatch = watchForRepair(this.account, () => this.#endBackOff());
    this.#cancelBackOff = () => {
      clearTimeout(timer);
      unwatch();
    };
  }

  #endBackOff(): void {
    this.#cancelBackOff?.();
    this.#cancelBackOff = undefined;
    this.#request();
  }

  /** A request made during a sweep is met by one more, since that sweep may have taken its snapshot already. */
  #request(): void {
    this.#wanted = true;
    if (this.#busy || this.#cancelBackOff || this.#stopped) return;
    this.#busy = true;
    void this.#hosts
      .connect(this.account.host, () => {
        this.#sweeping = this.#sweep();
        return this.#sweeping;
      })
      .finally(() => {
        this.#busy = false;
        if (this.#wanted) this.#request();
      });
  }

  async #sweep(): Promise<void> {
    if (this.#stopped) return;
    this.#wanted = false;
    const report = await sweepAccount(this.account, { signal: this.#abort.signal });
    if (this.#stopped && report.failure) return;
    const recovered = this.#failing !== undefined;
    const { failure: kind, retryAfter: asked } = report;
    const times = kind && this.#failing?.kind === kind ? this.#failing.times + 1 : 1;
    this.#failing = kind && { kind, times, asked };
    const wait = kind && backOff(kind, times, asked);
    logSweep(this.#log, report, this.#sweeps++ === 0 || recovered, wait && Math.round(wait / SECOND));
    if (this.#stopped) return;
    // The IDLE connection may be the one too many.
    if (asked) this.#push.stop();
    if (wait) this.#backOff(wait);
    else this.#push.start();
  }
}
