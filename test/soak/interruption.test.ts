import { INTERRUPTIONS } from '../interruption/interruptions.ts';
import { CHORES } from '../interruption/scenes.ts';
import { trial } from '../interruption/trial.ts';
import { MOVE_SUPPORT } from '../support/server.ts';

const SWEEPS = ['a sweep that learns and moves', 'a first sweep'] as const;
const UNDOS = ['an undo', 'an undo of the last sweep'] as const;
const SERVERS = [...MOVE_SUPPORT.map((moves) => ({ moves })), { moves: 'neither', keywords: false } as const];

for (const server of SERVERS) {
  for (const interruption of Object.keys(INTERRUPTIONS) as (keyof typeof INTERRUPTIONS)[]) {
    for (const scene of [...SWEEPS, ...UNDOS]) trial(scene, interruption, server);
    trial('a sweep that rescues, expires and sends a digest', interruption, { ...server, ...CHORES });
    trial('an undo', interruption, { ...server, again: true });
    // Only the review page offers it, so there is no command to kill.
    if (!interruption.startsWith('SIGKILL')) trial('a report of spam', interruption, server);
  }
}
