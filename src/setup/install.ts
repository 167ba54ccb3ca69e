// Where this copy of mailsweep and its Node are, and how a person calls it.
import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, isAbsolute, join } from 'node:path';
import { shellWord } from '../base/shell-word.ts';
import type { PlaceOptions } from '../config/places.ts';

/** A command for the person to type next, with the `--config` and `--state` that they gave this time. */
export function invocation({ config, state }: PlaceOptions, ...words: string[]): string {
  const places = [...(config ? ['--config', config] : []), ...(state ? ['--state', state] : [])];
  return ['mailsweep', ...places, ...words].map(shellWord).join(' ');
}

/** A folder that is named after a version, or that lasts only as long as one shell. */
const PASSING = /[\\/@-]v?\d+\.\d+\.\d+[^\\/]*[\\/]|^\/nix\/store\/|^\/snap\/[^/]+\/\d+\/|fnm_multishells/;

/** From a versioned path to the one that its installer keeps pointing at the version in use. */
const ALIASES: [versioned: RegExp, lasting: string][] = [
  [/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/'], // Homebrew
  [/\/node-versions\/[^/]+\/installation\//, '/aliases/default/'], // fnm
  [/\/versions\/node\/[^/]+\//, '/current/'], // nvm
  [/\/installs\/node\/[^/]+\//, '/installs/node/lts/'], // mise
  [/\/installs\/node\/[^/]+\//, '/installs/node/latest/'],
  [/\/installs\/node\/(\d+)\.[^/]+\//, '/installs/node/$1/'],
  [/\/(installs\/node(js)?|versions)\/[^/]+\/bin\/node$/, '/shims/node'], // asdf, nodenv
  [/\/tools\/image\/node\/[^/]+\/bin\/node$/, '/bin/node'], // Volta
  [/^\/snap\/([^/]+)\/\d+\//, '/snap/$1/current/'],
  [/\/\.pnpm\/mailsweep@[^/]+\/node_modules\//, '/'],
];

export function isPassing(path: string): boolean {
  return PASSING.test(path);
}

/** A path to the same thing as `path` that an upgrade leaves in place, if there is one. */
function lasting(path: string, links: string[], isSame: (candidate: string) => boolean): string {
  if (!isPassing(path)) return path;
  const aliases = ALIASES.map(([versioned, alias]) => path.replace(versioned, alias));
  return [...aliases, ...links].find((other) => isAbsolute(other) && !isPassing(other) && isSame(other)) ?? path;
}

export function nodePath(): string {
  const { execPath } = process;
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, basename(execPath)));
  // A version manager's shim is no link, so each is asked, with as little around it as cron gives.
  const options = {
    cwd: '/',
    env: { HOME: homedir(), PATH: '/usr/bin:/bin' },
    encoding: 'utf8',
    timeout: 10_000,
  } as const;
  return lasting(
    execPath,
    onPath,
    (node) => spawnSync(node, ['-p', 'process.execPath'], options).stdout?.trim() === execPath,
  );
}

/** The file of this install. A link to it is taken only where it will outlast the file. */
export function scriptPath(): string {
  const called = process.argv[1] ?? '';
  const script = realpathSync(called);
  return lasting(script, [called], (other) => existsSync(other) && realpathSync(other) === script);
}
