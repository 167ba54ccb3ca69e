import { expect, test } from 'vitest';
import { MINUTE } from '../../src/base/time.ts';
import type { FixtureOptions } from '../support/fixture.ts';
import { INTERRUPTIONS } from './interruptions.ts';
import { SCENES } from './scenes.ts';
import { stage } from './stage.ts';

const SERVERS = { move: 'with MOVE', uidplus: 'with UIDPLUS only', neither: 'with neither MOVE nor UIDPLUS' };

/** The intent, the history and the ledger, at the least. */
const MIN_STEPS = 3;

/** Declares one test. With `again`, the owner repeats the operation before the next sweep. */
export function trial(
  scene: keyof typeof SCENES,
  interruption: keyof typeof INTERRUPTIONS,
  { again, ...options }: FixtureOptions & { again?: boolean },
) {
  const server = `${SERVERS[options.moves]}${options.keywords === false ? ' and no keywords' : ''}`;
  const name = `${scene} survives ${interruption}, ${server}${again ? ', and can be repeated' : ''}`;
  test(name, { timeout: 10 * MINUTE }, async ({ annotate }) => {
    const steps = await INTERRUPTIONS[interruption](await stage(SCENES[scene], options), again);
    expect(steps).toBeGreaterThanOrEqual(MIN_STEPS);
    await annotate(`${steps} steps`);
  });
}
