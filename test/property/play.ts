import { HOUR } from '../../src/base/time.ts';
import { addWish } from '../../src/ledger/wishes.ts';
import { correctWith } from '../../src/review/correct.ts';
import type { StateDir } from '../../src/store/state-dir.ts';
import { type Access, sweepWith } from '../../src/sweep/account.ts';
import { perform, pick } from './acts.ts';
import { hold } from './hold.ts';
import { Oracle, THE_SWEEP } from './oracle.ts';
import type { Ask, Sequence, Step, Sweep, Troubles } from './steps.ts';
import type { Story } from './story.ts';
import { Stopped, withTroubles } from './troubles.ts';
import { fingerprint, type OpenWorld, type World } from './world.ts';

type Work<Result> = (dir: StateDir, access: Access) => Promise<Result>;

/** Runs the product under the oracle's eye. */
async function run<Result>(world: World, oracle: Oracle, step: Troubles & { backlog?: boolean }, work: Work<Result>) {
  // The product would take a broken promise for a failure of the server, and carry on.
  const broken: unknown[] = [];
  const aside = (check: Promise<void>) => check.catch((error) => void broken.push(error));
  const written = () => aside(world.copies().then((copies) => oracle.productChanged(copies)));
  const { dir, access, met } = withTroubles(world, step, {
    now: oracle.now,
    unreadable: step.unreadable === undefined ? undefined : pick(oracle.stories, step.unreadable)?.letter,
    act: (act) => aside(perform(world, oracle, act)),
    written,
  });
  oracle.runBegins(step.backlog);
  const result = await work(dir, access);
  await written();
  if (broken.length > 0) throw broken[0];
  oracle.runEnded(JSON.parse(world.files.get('lessons.json') ?? '{}').lessons ?? []);
  return { result, met };
}

async function sweep(world: World, oracle: Oracle, step: Sweep) {
  const options = { now: oracle.now, backlog: step.backlog };
  const { result, met } = await run(world, oracle, step, (...lent) => sweepWith(world.account, ...lent, options));
  oracle.sweepEnded(result, met);
  return result;
}

async function ask(world: World, oracle: Oracle, step: Ask) {
  const story = pick(oracle.stories, step.letter);
  if (!story) return;
  story.ask(step.to);
  story.obscured ||= step.unreadable !== undefined;
  const [ids, wish] = [[story.letter.id], step.to === 'Junk' ? 'spam' : 'not-spam'] as const;
  await run(world, oracle, step, (dir, access) =>
    addWish(dir, ids, wish)
      .then(() => correctWith({ account: world.account, dir, now: oracle.now }, access, ids, wish))
      .catch((error) => {
        if (!(error instanceof Stopped)) throw error;
      }),
  );
}

async function take(world: World, oracle: Oracle, step: Step) {
  switch (step.do) {
    case 'sweep':
      return sweep(world, oracle, step);
    case 'ask':
      return ask(world, oracle, step);
    case 'wait':
      oracle.now += step.hours * HOUR;
      return;
    case 'lose state':
      world.files.clear();
      return oracle.stateLost();
    case 'rename':
    case 'reset':
      await world[step.do === 'rename' ? 'rename' : 'resetUidValidity'](step.place);
      return oracle.folderChanged(await world.copies());
    default:
      return perform(world, oracle, step);
  }
}

/** Leaves out what kept mail teaches and what is inferred, which go by the clock. */
function outcomeOf({ copies, stories }: Oracle) {
  const lessons = stories.map(({ lesson, attended }) =>
    (attended && lesson === 'weak ham') || lesson.startsWith('inferred') ? 'none' : lesson,
  );
  return `${fingerprint(copies)}\n${lessons}`;
}

/** Plays a sequence and then two calm sweeps, hours apart so that neither is idle. Says what became of each message. */
export async function play(open: OpenWorld, { server, steps }: Sequence) {
  const world = await open(server);
  try {
    const oracle = new Oracle(server, await world.copies());
    const sweepLater = () => {
      oracle.now += 2 * HOUR;
      return sweep(world, oracle, { do: 'sweep' });
    };
    for (const step of steps) await take(world, oracle, step);
    await sweepLater();
    const finished = outcomeOf(oracle);
    const { moved } = await sweepLater();
    hold(4, moved === 0 && outcomeOf(oracle) === finished, THE_SWEEP, 'before the last did not finish the job');
    const placesOf = (story: Story) => oracle.liveCopiesOf(story).map(({ place }) => place);
    return oracle.stories.map((story) => `${placesOf(story).sort().join(' and ')}: ${story.lesson}`);
  } finally {
    await world.close();
  }
}
