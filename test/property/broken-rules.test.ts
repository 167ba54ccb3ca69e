// The random sequences are worth something only if they catch a sweep that is wrong.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { rule } from '../../src/sweep/decide/rules.ts';
import { BrokenPromise } from './hold.ts';
import { openMemoryWorld } from './memory-world.ts';
import { play } from './play.ts';
import { sequences } from './steps.ts';

vi.mock('../../src/sweep/decide/rules.ts', { spy: true });
const { rule: soundRule } = await vi.importActual<{ rule: typeof rule }>('../../src/sweep/decide/rules.ts');

const BREAKS = [
  {
    name: 'takes any drag to Junk for its own move, and deletes what is left',
    row: 'kept → junk',
    ruling: { side: 'junk', lesson: 'dragged', confirmed: true },
    promise: 1,
  },
  { name: 'judges a rescued message again', row: 'junk → swept', ruling: { side: 'kept', judge: true }, promise: 2 },
  {
    name: 'learns from its own moves',
    row: 'moving → junk',
    ruling: { side: 'junk', confirmed: true, lesson: 'in-junk' },
    promise: 3,
  },
  { name: 'learns nothing from a drag to Junk', row: 'kept → junk', ruling: { side: 'junk' }, promise: 3 },
  {
    name: 'leaves the original of a copy behind',
    row: 'moving → junk',
    ruling: { side: 'junk' },
    promise: 4,
  },
];

const SEQUENCES = fc.sample(sequences, { seed: 1, numRuns: 1000, unbiased: true });

async function findBreach(promise: number) {
  for (const sequence of SEQUENCES) {
    const error = await play(openMemoryWorld, sequence).catch((error) => error);
    if (error instanceof BrokenPromise && error.promise === promise) return sequence;
  }
}

for (const { name, row, ruling, promise } of BREAKS) {
  test(`a sweep that ${name} is caught breaking promise ${promise}`, async () => {
    vi.mocked(rule).mockImplementation((it) => (`${it.was} → ${it.now}` === row ? ruling : soundRule(it)));
    const breach = await findBreach(promise);
    expect(breach).toBeDefined();
    vi.mocked(rule).mockReset();
    await expect(play(openMemoryWorld, breach)).resolves.toBeDefined();
  });
}
