import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram, isRoot, serverFolder } from '../../test/support/daemon.ts';
import { removeTree } from '../../test/support/remove-tree.ts';
import type { User } from '../../test/support/server.ts';
import { only } from './mail.ts';
import type { Stage } from './stage.ts';
import { type Run, run } from './timing.ts';

/** bogofilter's exit status is its verdict. */
export const VERDICTS = { statuses: [0, 1, 2] };

export function bareLogin({ host, port, user, password }: User): Promise<Run> {
  return run([process.execPath, join(import.meta.dirname, 'bare-login.js'), host, String(port), user, password]);
}

/** Gives the folder of a word list that has learnt the same past as mailsweep. */
export async function trainBogofilter(stage: Stage): Promise<string> {
  const folder = stage.folder();
  for (const [label, flag] of Object.entries({ ham: '-n', spam: '-s' })) {
    const paths = only(label, stage.mail.past).map(({ path }) => path);
    await run(['bogofilter', '-d', folder, flag, '-B', ...paths]);
  }
  return folder;
}

export function imapfilter(stage: Stage, { host, port, user, password }: User, words: string): Promise<Run> {
  const home = stage.folder();
  const script = `options.starttls = false
local account = IMAP { server = '${host}', port = ${port}, username = '${user}', password = '${password}' }
local spam = Set {}
for _, message in ipairs(account.INBOX:is_unseen()) do
  local mailbox, uid = table.unpack(message)
  if pipe_to('bogofilter -d ${words}', mailbox[uid]:fetch_message()) == 0 then table.insert(spam, message) end
end
spam:move_messages(account.Junk)
`;
  writeFileSync(join(home, 'config.lua'), script, { mode: 0o600 });
  return run(['imapfilter', '-c', join(home, 'config.lua')], { env: { HOME: home, IMAPFILTER_HOME: home } });
}

/** Starts spamd with local rules only, on a socket of its own. */
export async function startIsbg(stage: Stage) {
  const folder = serverFolder('spamd');
  const socket = join(folder, 'socket');
  const asNobody = isRoot ? ['--username=nobody'] : [];
  const options = ['--local', '--nouser-config', '--syslog=null', `--socketpath=${socket}`, ...asNobody];
  const spamd = spawn(findProgram('spamd'), options, { stdio: 'ignore' });
  while (!existsSync(socket) && spamd.exitCode === null) await sleep(100);
  // isbg cannot pass options to spamc.
  writeFileSync(join(folder, 'spamc'), `#!/bin/sh\nexec ${findProgram('spamc')} -x -U ${socket} "$@"\n`);
  chmodSync(join(folder, 'spamc'), 0o755);
  await run([join(folder, 'spamc'), '-K']);
  return {
    /** isbg scans read mail too, so it is told how many of the newest to take. */
    sweep({ host, port, user, password }: User, count: number): Promise<Run> {
      const login = [
        '--nossl',
        '--imaphost',
        host,
        '--imapport',
        String(port),
        '--imapuser',
        user,
        '--imappasswd',
        password,
      ];
      const work = [
        '--spamc',
        '--spaminbox',
        'Junk',
        '--noreport',
        '--delete',
        '--expunge',
        '--partialrun',
        `${count}`,
      ];
      const home = stage.folder();
      return run(['isbg', ...login, ...work], {
        env: { HOME: home, XDG_CACHE_HOME: home, PATH: `${folder}:${process.env.PATH}` },
      });
    },
    async stop(): Promise<void> {
      spamd.kill();
      await once(spamd, 'exit');
      await removeTree(folder);
    },
  };
}
