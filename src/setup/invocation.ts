import { realpathSync } from 'node:fs';
import { shellWord } from '../base/shell-word.ts';
import type { GlobalOptions } from '../cli/command.ts';

/** A command for the person to type next, with the `--config` and `--state` that they gave this time. */
export function invocation({ config, state }: GlobalOptions, ...words: string[]): string {
  const places = [...(config ? ['--config', config] : []), ...(state ? ['--state', state] : [])];
  return ['mailsweep', ...places, ...words].map(shellWord).join(' ');
}

/** The file of this install, rather than a link to it. */
export function scriptPath(): string {
  return realpathSync(process.argv[1] ?? '');
}
