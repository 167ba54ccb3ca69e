import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { writeFile } from 'atomically';
import { Failure, messageOf } from '../base/failure.ts';
import { readConfigText } from '../config/load.ts';
import { type ParsedConfig, parseConfig } from '../config/parse.ts';
import type { Places } from '../config/places.ts';
import type { Source } from '../config/problem.ts';
import { parseSource } from '../config/syntax.ts';
import { withLock } from './lock.ts';
import { writePrivate } from './private-file.ts';

/**
 * Saves the text that `change` makes of the config as it is now, if that is a valid config. One change runs at a time.
 * The accounts in `config` are in the order of the file.
 */
export function changeConfig(
  places: Places,
  change: (source: Source, config: ParsedConfig) => string | Promise<string>,
): Promise<void> {
  const { file, state } = places;
  return withLock(join(state, '.config'), async () => {
    const exists = existsSync(file);
    const before = exists ? readConfigText(file) : '';
    const text = await change(parseSource(file, before), await parseConfig(before, places));
    if (text === before) return;
    await parseConfig(text, places);
    try {
      // An existing file keeps its mode and owner, and a link to it stays a link. A stream makes a short write fail.
      await (exists ? writeFile(file, Readable.from([text]), { timeout: 0 }) : writePrivate(file, text));
    } catch (error) {
      const cause = `cannot save ${file} (${messageOf(error)})`;
      const remedy = 'Let this user write to its folder, or name another with --config';
      throw new Failure('permanent', { code: 'not-saved', cause, remedy });
    }
  });
}
