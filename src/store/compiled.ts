import { compile } from 'zod/mini';
import type { Format } from './json-file.ts';

/** For a file of thousands of records, over which a plain schema takes tens of milliseconds. An idle sweep opens none. */
export function compiled<T>(format: Format<T>): Format<T> {
  return { ...format, schema: compile(format.schema) };
}
