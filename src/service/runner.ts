import { setTimeout as sleep } from 'node:timers/promises';
import { type ScheduledTask, schedule } from 'node-cron';
import { guardLogin } from '../auth/refusals.ts';
import { backOff } from '../base/back-off.ts';
import { type FailureKind, type Fault, faultText } from '../base/failure.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { noteRetry } from '../store/cursors.ts';
import { openStateDir } from '../store/state-dir.ts';
import { sweepAccount } from '../sweep/account.ts';
import type { Hosts } from './hosts.ts';
import { type Log, logSweep } from './log.ts';
import { Push } from './push.ts';
import { watchForRepair } from './wake-ups.ts';

/** How long a sweep may go on after the service has been told to stop. */
const GRACE_MS = 3 * SECOND;
/** How long it then has to wind up. One that waits for a password command or for DNS is left behind. */
const WIND_UP_MS = SECOND;

export interface RunnerOptions {
  hosts: Hosts;
  log: Log;
  configFile: string;
  /** Scheduled sweeps start up to this many milliseconds late, so that many accounts do not tick together. */
  spread: number;
}

/** Sweeps one account whenever there is reason to, and never twice at once. */
export class Runner {
  readonly account: Account;
  readonly #options: RunnerOptions;
  readonly #log: Log;
  readonly #push: Push;
  readonly #abort = new AbortController();
  #task: ScheduledTask;
  /** A sweep that is under way, or waits for a connection. */
  #turn: Promise<void> | undefined;
  #sweeping: Promise<void> | undefined;
  #wanted = false;
  #stopped = false;
  #cancelBackOff: (() => void) | undefined;
  #retryNoted = Promise.resolve();
  #failing: { kind: FailureKind; times: number; asked?: number } | undefined;
  #sweeps = 0;
  #warned = new Set<string>();

  constructor(account: Account, options: RunnerOptions) {
    this.account = account;
    this.#options = options;
    this.#log = options.log.child({ account: account.name });
    this.#push = new Push(account, options.hosts, this.#log, () => this.#request());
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

  /** Cuts any wait short, and resolves when a sweep has ended. */
  async sweepNow(): Promise<void> {
    this.#endBackOff();
    await this.#turn;
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#push.stop();
    this.#endBackOff();
    await this.#task.destroy();
    const finish = (limit: number): Promise<unknown> =>
      Promise.race([Promise.all([this.#sweeping, this.#retryNoted]), sleep(limit, undefined, { ref: false })]);
    await finish(GRACE_MS);
    this.#abort.abort();
    await finish(WIND_UP_MS);
  }

  #schedule(): ScheduledTask {
    const debug = (message: string | Error): void => this.#log.debug(String(message));
    return schedule(this.account.schedule, () => this.#request(), {
      noOverlap: true,
      maxRandomDelay: this.#options.spread,
      // A late sweep is better than none.
      missedExecutionTolerance: MINUTE,
      logger: { info: debug, warn: debug, error: debug, debug },
    });
  }

  /** For `status` and the page. Trouble with the state folder is left for the sweeps to report. */
  #noteRetry(at: number | undefined): void {
    this.#retryNoted = this.#retryNoted.then(() => noteRetry(openStateDir(this.account.stateDir), at)).catch(() => {});
  }

  /** Each warning is logged once, for as long as it holds. */
  #logNew(warnings: Fault[]): void {
    for (const warning of warnings) if (!this.#warned.has(warning.code)) this.#log.warn(faultText(warning));
    this.#warned = new Set(warnings.map(({ code }) => code));
  }

  #backOff(wait: number): void {
    const timer = setTimeout(() => this.#endBackOff(), wait);
    const unwatch = watchForRepair(this.account, () => this.#endBackOff());
    this.#noteRetry(Date.now() + wait);
    this.#cancelBackOff = () => {
      clearTimeout(timer);
      unwatch();
      this.#noteRetry(undefined);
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
    if (this.#turn || this.#cancelBackOff || this.#stopped) return;
    this.#turn = this.#options.hosts
      .connect(this.account.host, () => {
        this.#sweeping = this.#sweep();
        return this.#sweeping;
      })
      .then(() => this.#retryNoted)
      .finally(() => {
        this.#turn = undefined;
        if (this.#wanted) this.#request();
      });
  }

  async #sweep(): Promise<void> {
    const guard = await guardLogin(this.account, this.#options.configFile);
    if (this.#stopped) return;
    this.#wanted = false;
    const isFirst = this.#sweeps++ === 0;
    // A service that is restarted again and again must not get the account locked.
    if (isFirst && guard.holdBack) {
      const wait = guard.holdBack.retryAfter ?? MINUTE;
      this.#failing = { kind: 'login', times: 1 };
      this.#log.error({ error: guard.holdBack.message, retryInSeconds: Math.round(wait / SECOND) }, 'sweep held back');
      return this.#backOff(wait);
    }
    const report = await sweepAccount(this.account, { signal: this.#abort.signal });
    if (this.#stopped && report.failure) return;
    const { failure: kind, retryAfter: asked } = report;
    await guard.note(kind);
    const recovered = this.#failing !== undefined;
    const times = kind && this.#failing?.kind === kind ? this.#failing.times + 1 : 1;
    this.#failing = kind && { kind, times, asked };
    const wait = kind && backOff(kind, times, asked);
    logSweep(this.#log, report, isFirst || recovered, wait && Math.round(wait / SECOND));
    if (!kind) this.#logNew(report.warnings ?? []);
    if (this.#stopped) return;
    // The IDLE connection may be the one too many.
    if (asked) this.#push.stop();
    if (wait) this.#backOff(wait);
    else this.#push.start();
  }
}
