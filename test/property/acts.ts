import { DAY } from '../../src/base/time.ts';
import { LETTERS, MAX_LETTERS } from './letters.ts';
import type { Oracle } from './oracle.ts';
import type { Act } from './steps.ts';
import { type Copy, DELETED, type World } from './world.ts';

export const pick = <Item>(items: Item[], index = 0) => items[index % items.length];

async function handle(world: World, act: Exclude<Act, { do: 'deliver' | 'purge' }>, copy: Copy) {
  if (act.do === 'mark') return world.mark(copy, act.flag, act.on ?? true);
  if (act.do === 'copy') return world.copy(copy, act.to);
  if (act.do === 'drag') {
    const { by = 'move', to } = act;
    if (by === 'move') return world.move(copy, to);
    await (by === 'copy' ? world.copy(copy, to) : world.append(to, copy));
  }
  return act.expunge === false ? world.mark(copy, DELETED, true) : world.expunge(copy);
}

/** Does what the owner or the provider does, and tells the oracle. What cannot be done is passed over. */
export async function perform(world: World, oracle: Oracle, act: Act) {
  if (act.do === 'deliver') {
    if (oracle.stories.length === MAX_LETTERS) return;
    const letter = LETTERS[act.kind][oracle.stories.length];
    oracle.delivered(letter, act.old);
    await world.append(act.to ?? 'INBOX', { letter, flags: [], date: oracle.now - (act.old ? 10 * DAY : 0) });
  } else if (act.do === 'purge') {
    for (const copy of oracle.copies) if (copy.place === 'Junk') await world.expunge(copy);
  } else {
    const story = pick(oracle.stories, act.letter);
    const copy = story && pick(oracle.liveCopiesOf(story), act.copy);
    if (!copy || ('to' in act && act.to === copy.place)) return;
    await handle(world, act, copy);
    if ('to' in act && copy.place === 'Junk') story.rescued = story.junked;
  }
  oracle.ownerChanged(await world.copies());
}
