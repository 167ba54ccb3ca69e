import { once } from 'node:events';
import { createServer } from 'node:net';
import { listen } from './daemon.ts';
import { type Command, ends, Link, type Rule, type Tap } from './proxy-link.ts';
import { HOST } from './server.ts';

/** The Nth command from now (1 is the next), a pattern for what follows the tag, or a test. */
export type Match = number | RegExp | ((command: Command) => boolean);
type Action = (command: Command, link: Link) => unknown;

/** The commands that change something on a server. */
export const WRITES = /^(UID )?(STORE|COPY|MOVE|EXPUNGE|APPEND|CLOSE|CREATE|DELETE|RENAME|(UN)?SUBSCRIBE)\b/i;

/** Tells which commands match, up to `times` of them. Ask once for each command. */
function matcher(match: Match, times: number) {
  let seen = 0;
  let hits = 0;
  return (command: Command) => {
    seen++;
    if (typeof match === 'number') return seen === match;
    return (match instanceof RegExp ? match.test(command.text) : match(command)) && ++hits <= times;
  };
}

const noTraffic = () => ({ connections: 0, roundTrips: 0, bytesUp: 0, bytesDown: 0 });

/**
 * Stands between a client and an IMAP server, records what passes and injects faults. A fault strikes once, except
 * for `refuse` and the rewrites, which last until `heal`; `{ times }` changes either. After STARTTLS it only relays.
 */
export class FaultProxy implements Tap {
  readonly host = HOST;
  port = 0;
  rules = new Set<Rule>();
  commands: Command[] = [];
  traffic = noTraffic();
  /** Added to every round trip. */
  latencyMs = 0;
  /** While set, new connections are closed at once (`refusing`) or never greeted (`silent`). */
  outage?: 'refusing' | 'silent';
  /** The connections that are open now. */
  readonly links = new Set<Link>();
  #quirks: Rule[];
  #server = createServer();

  /** `quirks` are rules that belong to the server, so they outlast `heal`. */
  constructor(target: { host: string; port: number }, quirks: Rule[] = []) {
    this.#quirks = quirks;
    this.heal();
    this.#server.on('connection', (socket) => {
      this.traffic.connections++;
      if (this.outage === 'refusing') return socket.resetAndDestroy();
      const link = new Link(socket, target, this);
      link.silent = this.outage === 'silent';
      this.links.add(link);
      socket.on('close', () => this.links.delete(link));
    });
  }

  async start() {
    this.port = await listen(this.#server);
    return this;
  }

  async stop() {
    this.cutAll();
    await once(this.#server.close(), 'close');
  }

  /** Ends every fault. Connections that were silenced stay so. */
  heal() {
    this.rules = new Set(this.#quirks);
    this.latencyMs = 0;
    this.outage = undefined;
  }

  /** Starts the record of commands and traffic afresh. */
  clearRecord() {
    this.commands = [];
    this.traffic = noTraffic();
  }

  /** The recorded commands that match, without their tags. */
  sent(pattern: RegExp) {
    return this.commands.map(({ text }) => text).filter((text) => pattern.test(text));
  }

  /** Acts before the server sees the command, which waits for the action. */
  before(match: Match, action: Action, { times = 1 } = {}) {
    const matches = matcher(match, times);
    this.rules.add({ command: (command, link) => matches(command) && action(command, link) });
  }

  /** Acts when the server has carried out the command, before the client hears so. */
  after(match: Match, action: Action, { times = 1 } = {}) {
    const act = async (text: string, command: Command, link: Link) => {
      if (ends(text, command)) await action(command, link);
    };
    this.rewriteResponse(match, act, { times });
  }

  rewriteCommand(match: Match, rewrite: (text: string) => string, { times = Infinity } = {}) {
    this.before(match, (command) => Object.assign(command, { text: rewrite(command.text) }), { times });
  }

  /** Each response to a matching command goes through `rewrite`: a string replaces it, and `null` drops it. */
  rewriteResponse(match: Match, rewrite: Rule['response'], { times = Infinity } = {}) {
    const matches = matcher(match, times);
    const chosen = new WeakSet<Command>();
    this.rules.add({
      command: (command) => matches(command) && chosen.add(command),
      response: (text, command, link) => (chosen.has(command) ? rewrite(text, command, link) : text),
    });
  }

  /** Answers in the server's place. */
  refuse(match: Match, answer = 'NO Not now', { times = Infinity } = {}) {
    this.before(match, (command) => Object.assign(command, { answer }), { times });
  }

  cutBefore(match: Match, options = {}) {
    this.before(match, (_, link) => link.cut(), options);
  }

  cutAfter(match: Match, options = {}) {
    this.after(match, (_, link) => link.cut(), options);
  }

  cutAll() {
    for (const link of this.links) link.cut();
  }

  sayBye(match: Match, reason = 'Shutting down', options = {}) {
    this.before(match, (_, link) => link.cut(`* BYE ${reason}`), options);
  }

  /** The connection stays open, and nothing more passes. */
  stall(match: Match, options = {}) {
    this.before(match, (_, link) => Object.assign(link, { silent: true }), options);
  }

  /** From this command on, the connection's responses trickle. */
  drip(match: Match, { bytes = 1, everyMs = 100, times = 1 } = {}) {
    this.before(match, (_, link) => Object.assign(link, { pace: { bytes, everyMs } }), { times });
  }

  /** The next IDLE is accepted, and then the connection dies without a word. */
  dropIdle({ times = 1 } = {}) {
    const acceptAndDie = async (text: string, _: Command, link: Link) => {
      await link.send(text);
      if (text.startsWith('+')) link.silent = true;
      return null;
    };
    this.rewriteResponse(/^IDLE/i, acceptAndDie, { times });
  }
}

export function startProxy(target: { host: string; port: number }, quirks: Rule[] = []) {
  return new FaultProxy(target, quirks).start();
}
