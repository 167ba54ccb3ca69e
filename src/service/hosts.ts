import pLimit, { type LimitFunction } from 'p-limit';

/** The rest of a host's connections are kept free for sweeps. */
const WATCHING_SHARE = 3 / 4;

/** Keeps the number of connections to each host within the limit. */
export class Hosts {
  #connectionsPerHost: number;
  readonly #hosts = new Map<string, { limit: LimitFunction; watching: number }>();

  constructor(connectionsPerHost: number) {
    this.#connectionsPerHost = connectionsPerHost;
  }

  resize(connectionsPerHost: number): void {
    this.#connectionsPerHost = connectionsPerHost;
    for (const { limit } of this.#hosts.values()) limit.concurrency = connectionsPerHost;
  }

  /** Runs `work` when a connection is free. */
  connect<T>(host: string, work: () => Promise<T>): Promise<T> {
    return this.#hostNamed(host).limit(work);
  }

  /** For work that holds its connection for good. Gives nothing if too many do so already. */
  watch(host: string, work: () => Promise<void>): Promise<void> | undefined {
    const state = this.#hostNamed(host);
    if (state.watching >= Math.floor(this.#connectionsPerHost * WATCHING_SHARE)) return undefined;
    state.watching++;
    return state.limit(work).finally(() => state.watching--);
  }

  #hostNamed(host: string): { limit: LimitFunction; watching: number } {
    const state = this.#hosts.get(host) ?? { limit: pLimit(this.#connectionsPerHost), watching: 0 };
    this.#hosts.set(host, state);
    return state;
  }
}
