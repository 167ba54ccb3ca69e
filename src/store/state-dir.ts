import { readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, Failure, messageOf } from '../base/failure.ts';

/** Where an account's files are kept. */
export interface StateDir {
  pathOf(name: string): string;
  read(name: string): Promise<string | undefined>;
  write(name: string, text: string): Promise<void>;
  remove(name: string): Promise<void>;
  /** Changes whenever the file does. */
  stamp(name: string): Promise<string>;
}

const ELSEWHERE = 'Choose another folder with --state';
const DENIED = ['permission denied', 'Give this user the folder, or choose another with --state'];
/** The cause and the remedy. */
const DISK_ERRORS: Record<string, string[]> = {
  ENOSPC: ['the disk is full', 'Free some space'],
  EDQUOT: ['the disk quota is used up', 'Free some space'],
  EFBIG: ['the limit on the size of files is too low', 'Raise it (ulimit -f)'],
  EROFS: ['the file system is read-only', ELSEWHERE],
  EACCES: DENIED,
  EPERM: DENIED,
  EEXIST: ['that is a file, not a folder', ELSEWHERE],
  ENOTDIR: ['part of that path is a file', ELSEWHERE],
};

export function diskFailure(verb: 'read' | 'write', path: string, error: unknown): Failure {
  const [why = messageOf(error), remedy] = DISK_ERRORS[codeOf(error) ?? ''] ?? [];
  return new Failure('permanent', { code: 'disk', cause: `cannot ${verb} ${path}: ${why}`, remedy });
}

function absentOrThrow(path: string, error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') throw diskFailure('read', path, error);
}

/** A folder on disk. `beforeChange` throws if changing it is not allowed just now. */
export function openStateDir(folder: string, beforeChange: () => void = () => {}): StateDir {
  const pathOf = (name: string): string => join(folder, name);

  async function change(name: string, work: (path: string) => Promise<void>): Promise<void> {
    beforeChange();
    await work(pathOf(name)).catch((error: unknown) => {
      throw diskFailure('write', pathOf(name), error);
    });
  }

  return {
    pathOf,
    read: (name) => readFile(pathOf(name)).then(String, (error: unknown) => absentOrThrow(pathOf(name), error)),
    write: (name, text) => change(name, async (path) => (await import('./private-file.ts')).writePrivate(path, text)),
    remove: (name) => change(name, (path) => rm(path, { force: true })),
    async stamp(name) {
      const stats = await stat(pathOf(name)).catch((error: unknown) => absentOrThrow(pathOf(name), error));
      return stats ? `${stats.size}:${stats.mtimeMs}` : '';
    },
  };
}
