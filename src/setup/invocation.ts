import { realpathSync } from 'node:fs';
import { shellWord } from '../base/shell-word.ts';
import type { PlaceOptions } from '../config/places.ts';

/** A command for the person to type next, with the `--config` and `--state` that they gave this time. */
export function invocation({ config, state }: PlaceOptions, ...words: string[]): string {
  const places = [...(config ? ['--config', config] : []), ...(state ? ['--state', state] : [])];
  return ['mailsweep', ...places, ...words].map(shellWord).join(' ');
}

/** The file of this install, rather than a link to it. */
export function scriptPath(): string {
  return realpathSync(process.argv[1] ?? '');
}
