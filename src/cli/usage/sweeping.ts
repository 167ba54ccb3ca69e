import { isIP } from 'node:net';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { isLoopback } from '../../config/loopback.ts';
import { define } from '../command.ts';

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

/** An address, perhaps with a port: `0.0.0.0`, `::`, `127.0.0.1:8080` or `[::1]:8080`. */
function parseListen(text: string): { host: string; port?: number } {
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(text) ?? [];
  const host = (bracketed ?? plain ?? text).toLowerCase();
  if (host !== 'localhost' && !isIP(host)) throw new InvalidArgumentError('Give an IP address, such as 0.0.0.0.');
  return { host, port: port === undefined ? undefined : parsePort(port) };
}

function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && isLoopback(url.hostname))) {
    throw new InvalidArgumentError('Give the https address of your proxy, such as https://mail.example.org.');
  }
  if (url.href !== url.origin + url.pathname || !/^[\w~./-]+$/.test(url.pathname)) {
    throw new InvalidArgumentError('Give only a host, a port and a plain path: no user, query or fragment.');
  }
  return new URL(url.href.replace(/\/*$/, '/'));
}

/** For `run`, each of them implies `--web`. */
function withPageOptions(command: Command): Command {
  const options = [
    new Option('--port <number>', "the review page's port, or 0 for any free one").argParser(parsePort).default(7726),
    new Option('--listen <address>', 'the address to serve it on (default: 127.0.0.1); others need --url').argParser(
      parseListen,
    ),
    new Option('--url <url>', 'its https address at your own TLS proxy').argParser(parseUrl),
    new Option('--new-token', 'make new tokens, which ends the old link and signs every browser out'),
  ];
  for (const option of options) command.addOption(option.implies({ web: true }));
  return command;
}

export function defineSweeping(program: Command): void {
  define(
    program
      .command('sweep')
      .description('learn from what you moved, and move new spam to Junk, once')
      .argument('[account...]', 'accounts to sweep (default: all)')
      .option('--dry-run', 'show what would happen, and change nothing')
      .option('--backlog', 'judge all unread mail, however old')
      .option('--quiet', 'print only failures, for cron')
      .option('--json', 'print the report as JSON'),
    ['sweep', 'sweep work --dry-run', 'sweep --backlog', 'sweep --quiet'],
    () => import('../commands/sweep.ts'),
  );
  define(
    withPageOptions(
      program
        .command('run')
        .description('keep sweeping: on each schedule, and as soon as mail arrives')
        .argument('[account...]', 'accounts to sweep (default: all)')
        .option('--verbose', 'log idle sweeps too')
        .option('--web', 'serve the review page too'),
    ),
    ['run', 'run personal work', 'run --web', 'run --web --listen 0.0.0.0 --url https://mail.example.org'],
    () => import('../commands/run.ts'),
  );
  define(
    withPageOptions(
      program
        .command('web')
        .description('serve the review page, or print the link of the one that "run --web" serves')
        .argument('[account...]', 'accounts to show (default: all)'),
    ),
    ['web', 'web work --port 8080', 'web --new-token'],
    () => import('../commands/web.ts'),
  );
}
