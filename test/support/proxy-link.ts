import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { frameCutter } from './imap-frames.ts';

export interface Command {
  tag: string;
  /** Such as `SELECT` or `UID FETCH`. */
  name: string;
  /** All that follows the tag, one character a byte. A rule may change it. */
  text: string;
  /** The folder that is open or being opened, as it is spelt on the wire. */
  folder?: string;
  /** Set by a rule to answer in the server's place: what follows the tag, such as `NO Try later`. */
  answer?: string;
}

export interface Rule {
  /** Runs before a command is passed on. */
  command?(command: Command, link: Link): unknown;
  /** Runs before a response is passed on. A string replaces it, and `null` drops it. The greeting has no command. */
  response?(text: string, command: Command | undefined, link: Link): unknown;
}

export interface Tap {
  rules: Set<Rule>;
  commands: Command[];
  traffic: { connections: number; roundTrips: number; bytesUp: number; bytesDown: number };
  latencyMs: number;
}

export const ends = (text: string, command?: Command) => command !== undefined && text.startsWith(`${command.tag} `);

/** One client's connection through the proxy. */
export class Link {
  /** Nothing passes either way, and neither side is told. */
  silent = false;
  /** Responses trickle out at this pace. */
  pace?: { bytes: number; everyMs: number };
  #tap: Tap;
  #client: Socket;
  #server: Socket;
  #pending: Command[] = [];
  #folder?: string;
  #literalsGranted = 0;
  #encrypted = false;

  constructor(client: Socket, target: { host: string; port: number }, tap: Tap) {
    this.#tap = tap;
    this.#client = client.setNoDelay();
    this.#server = connect(target.port, target.host).setNoDelay();
    // The proxy grants literals itself, so that rules see a command whole.
    const commands = frameCutter(() => {
      this.#literalsGranted++;
      if (!this.silent) client.write('+ OK\r\n');
    });
    this.#relay(client, this.#server, 'bytesUp', commands, (frame) => this.#passCommand(frame));
    this.#relay(this.#server, client, 'bytesDown', frameCutter(), (frame) => this.#passResponse(frame));
  }

  /** Ends the connection, after one last line to the client if there is one. */
  cut(lastLine?: string) {
    this.silent = true;
    this.#server.destroy();
    if (lastLine) this.#client.end(`${lastLine}\r\n`);
    else this.#client.destroy();
  }

  #relay(from: Socket, to: Socket, counter: 'bytesUp' | 'bytesDown', cutFrames, pass) {
    let queue = Promise.resolve();
    from.on('data', (chunk: Buffer) => {
      this.#tap.traffic[counter] += chunk.length;
      const delayed = counter === 'bytesDown' && this.#tap.latencyMs > 0 && sleep(this.#tap.latencyMs);
      queue = queue.then(async () => {
        await delayed;
        if (this.#encrypted) return void to.write(chunk);
        for (const frame of cutFrames(chunk)) if (!this.silent) await pass(frame);
      });
    });
    from.on('error', () => {});
    from.on('close', () => {
      queue = queue.then(() => void ((!this.silent || from === this.#client) && to.end()));
    });
  }

  async #passCommand(frame: string) {
    const [, tag, text, name] = /^(\S+) (((?:UID )?\S+).*)$/is.exec(frame) ?? [];
    // DONE, or a step of AUTHENTICATE.
    if (!tag) return void this.#server.write(`${frame}\r\n`, 'latin1');
    this.#folder = /^(?:SELECT|EXAMINE) (?:"(.*?)"|(\S+))/i.exec(text)?.slice(1).join('') ?? this.#folder;
    const command: Command = { tag, name: name.toUpperCase(), text, folder: this.#folder };
    this.#tap.commands.push(command);
    if (this.#pending.length === 0) this.#tap.traffic.roundTrips++;
    for (const rule of [...this.#tap.rules]) await rule.command?.(command, this);
    if (this.silent) return;
    if (command.answer) {
      this.#literalsGranted = 0;
      return this.send(`${tag} ${command.answer}`);
    }
    this.#pending.push(command);
    this.#server.write(`${tag} ${command.text}\r\n`, 'latin1');
  }

  async #passResponse(frame: string) {
    if (frame.startsWith('+') && this.#literalsGranted > 0) return void this.#literalsGranted--;
    const command = this.#pending.find((waiting) => ends(frame, waiting)) ?? this.#pending[0];
    if (ends(frame, command)) {
      this.#pending.splice(this.#pending.indexOf(command), 1);
      this.#encrypted = command.name === 'STARTTLS' && frame.startsWith(`${command.tag} OK`);
    }
    let text = frame;
    for (const rule of [...this.#tap.rules]) {
      const changed = await rule.response?.(text, command, this);
      if (changed === null) return;
      if (typeof changed === 'string') text = changed;
    }
    await this.send(text);
  }

  /** Sends the client a line. */
  async send(text: string) {
    const line = `${text}\r\n`;
    for (let at = 0; at < line.length && !this.silent && !this.#client.destroyed; ) {
      const { bytes = line.length, everyMs = 0 } = this.pace ?? {};
      this.#client.write(line.slice(at, at + bytes), 'latin1');
      at += bytes;
      if (everyMs > 0) await sleep(everyMs);
    }
  }
}
