// Each of these interrupts an operation at every step of one kind, and gives the number of steps.
import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { openStateDir, type StateDir } from '../../src/store/state-dir.ts';
import { runCli } from '../support/cli.ts';
import { daysAgo } from '../support/mailbox.ts';
import type { Box } from './scenes.ts';
import type { Stage } from './stage.ts';

const SIDES = ['before', 'after'] as const;
type Side = (typeof SIDES)[number];

const PRELOAD = new URL('kill-at-write.js', import.meta.url).href;

async function cutAtEachCommand({ operation, commands, survive }: Stage, again?: boolean) {
  for (const [index, command] of commands.entries()) {
    // After a failed fetch of mail it logs in again, which may work or not.
    const outages = /BODY\.PEEK/.test(command) ? [undefined, 'refusing' as const] : [undefined];
    for (const [side, outage] of SIDES.flatMap((side) => outages.map((outage) => [side, outage] as const))) {
      const interrupt = async (box: Box) => {
        let cut = false;
        box.proxy[side](index + 1, (_, link) => {
          cut = true;
          box.proxy.outage = outage;
          link.cut();
        });
        const succeeded = await operation.run(box);
        expect(cut, `${command} is reached`).toBe(true);
        return succeeded;
      };
      await survive(`when cut ${side} command ${index + 1}, ${command}`, interrupt, again);
    }
  }
  return commands.length;
}

/** Stops at each write in turn, until the operation has too few to be stopped. */
async function atEachWrite({ survive }: Stage, stop: (box: Box, side: Side, nth: number) => Promise<boolean>, again) {
  for (let nth = 1; ; nth++) {
    for (const side of SIDES) {
      if (await survive(`when stopped ${side} write ${nth}`, (box) => stop(box, side, nth), again)) return nth - 1;
    }
  }
}

function failingFrom(dir: StateDir, side: Side, nth: number): StateDir {
  let writes = 0;
  return {
    ...dir,
    async write(name, text) {
      if (++writes < nth || (writes === nth && side === 'after')) await dir.write(name, text);
      if (writes >= nth) throw new Error('The disk has gone');
    },
  };
}

function failAtEachWrite(stage: Stage, again?: boolean) {
  const stop = (box: Box, side: Side, nth: number) =>
    stage.operation.runOn(box, failingFrom(openStateDir(box.account.stateDir), side, nth));
  return atEachWrite(stage, stop, again);
}

function killAtEachWrite(stage: Stage, again?: boolean) {
  async function stop(box: Box, side: Side, nth: number) {
    const options = { env: { KILL_AT: `${side} ${nth}` }, nodeArgs: ['--import', PRELOAD] };
    const { status, stderr } = await runCli([...stage.operation.command, '--config', box.config()], options);
    if (status === 0) return true;
    expect(status, stderr).toBeNull();
    // Spares the seconds that a dead holder's lock takes to go stale.
    const locks = ['lock', 'wishes/lock'].map((name) => join(box.account.stateDir, name));
    for (const lock of locks.filter(existsSync)) utimesSync(lock, daysAgo(1), daysAgo(1));
    return false;
  }
  return atEachWrite(stage, stop, again);
}

export const INTERRUPTIONS = {
  'a cut before and after each command': cutAtEachCommand,
  'a failure before and after each state write': failAtEachWrite,
  'SIGKILL before and after each state write': killAtEachWrite,
};
