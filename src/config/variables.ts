import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseEnv } from 'node:util';
import { readText } from './text-file.ts';

const MAX_BYTES = 1024 * 1024;

/** Where a service or cron, which see no shell's variables, find those that hold passwords. */
export function variablesFileOf(configFile: string): string {
  return join(dirname(configFile), 'secrets', '.env');
}

/** Sets the variables of that file, but for those that are set already. */
export function loadVariables(configFile: string): void {
  const file = variablesFileOf(configFile);
  if (!existsSync(file)) return;
  const text = readText(file, { what: 'file of variables', mostBytes: MAX_BYTES, kind: 'permanent' });
  for (const [name, value] of Object.entries(parseEnv(text.replaceAll('\r\n', '\n')))) process.env[name] ??= value;
}
