import { type Stats, unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { refusalFileOf } from '../auth/refusals.ts';
import { tokenFolderOf } from '../auth/tokens.ts';
import { SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { CURSORS } from '../store/cursors.ts';
import { openJson } from '../store/json-file.ts';
import { openStateDir } from '../store/state-dir.ts';

/** More than a busy process is ever late by. */
const MAX_LATENESS_MS = 20 * SECOND;

export type Unwatch = () => void;

/** Calls `onJump` when the machine has slept or its clock has been set. */
export function watchClock(onJump: (seconds: number) => void): Unwatch {
  let last = Date.now();
  const timer = setInterval(() => {
    const jump = Date.now() - last - SECOND;
    last = Date.now();
    if (Math.abs(jump) > MAX_LATENESS_MS) onJump(Math.round(jump / SECOND));
  }, SECOND);
  return () => clearInterval(timer);
}

/** Polls, because editors and symbolic links defeat file system events. */
export function watchChanges(file: string, onChange: (exists: boolean) => void): Unwatch {
  const listener = (now: Stats, before: Stats): void => {
    // A file that does not exist is reported once at the start.
    if (now.ctimeMs !== before.ctimeMs) onChange(now.ctimeMs !== 0);
  };
  watchFile(file, { interval: SECOND }, listener);
  return () => unwatchFile(file, listener);
}

function secretFileOf(account: Account): string | undefined {
  const { password, oauth } = account;
  if (oauth) return join(tokenFolderOf({ ...account, oauth }), 'tokens.json');
  return typeof password === 'object' && 'file' in password ? password.file : undefined;
}

/** Calls `onMended` when a failing account may work again: its secret changed, or another command got through. */
export function watchForRepair(account: Account, onMended: () => void): Unwatch {
  const dir = openStateDir(account.stateDir);
  const since = Date.now();
  const ifSwept = async (): Promise<void> => {
    const cursors = await openJson(dir, CURSORS).catch(() => undefined);
    if ((cursors?.data.swept ?? 0) > since) onMended();
  };
  const secretFile = secretFileOf(account);
  const watches = [
    watchChanges(dir.pathOf(CURSORS.name), () => void ifSwept()),
    watchChanges(refusalFileOf(account), (exists) => exists || onMended()),
    ...(secretFile ? [watchChanges(secretFile, onMended)] : []),
  ];
  return () => {
    for (const unwatch of watches) unwatch();
  };
}
