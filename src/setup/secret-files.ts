// The files in secrets/, beside the config, that hold what a person typed.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Failure, messageOf } from '../base/failure.ts';
import { fileNameOf } from '../config/places.ts';
import type { Entry } from '../config/schema.ts';
import { writePrivate } from '../store/private-file.ts';

type Ending = 'password' | 'client';

/** Puts a secret in a new file, and gives what the config should say. */
type StoreSecret = (accountName: string, ending: Ending, secret: string) => Promise<{ file: string }>;

export async function writeSecret(file: string, text: string): Promise<void> {
  await writePrivate(file, text).catch((error: unknown) => {
    throw new Failure('permanent', { code: 'not-saved', cause: `cannot save ${file} (${messageOf(error)})` });
  });
}

/** Gives the files that `work` stored. If it fails, they are removed again. */
export async function storingSecrets(
  configFile: string,
  work: (store: StoreSecret) => Promise<void>,
): Promise<string[]> {
  const written: string[] = [];
  const pathOf = (file: string): string => join(dirname(configFile), file);
  try {
    await work(async (accountName, ending, secret) => {
      const first = `secrets/${fileNameOf(accountName)}.${ending}`;
      let file = first;
      // A file that is there may belong to an account that has since been renamed.
      for (let number = 2; existsSync(pathOf(file)); number++) file = `${first}.${number}`;
      written.push(pathOf(file));
      await writeSecret(pathOf(file), `${secret}\n`);
      return { file };
    });
    return written;
  } catch (error) {
    await Promise.all(written.map((file) => rm(file, { force: true }).catch(() => {})));
    throw error;
  }
}

/** Whether `file` is where a secret would have been stored under one of these names, given as file names. */
export function isStoredFor(names: string[], file: string, configFile: string): boolean {
  const stem = /^(.*)\.(password|client)(\.\d+)?$/.exec(basename(file))?.[1];
  return dirname(file) === join(dirname(configFile), 'secrets') && stem !== undefined && names.includes(stem);
}

export function secretFilesOf({ password, oauth }: Pick<Entry, 'password' | 'oauth'>): string[] {
  return [password, oauth?.clientSecret].flatMap((it) => (typeof it === 'object' && 'file' in it ? [it.file] : []));
}
