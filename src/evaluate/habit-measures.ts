import { withCommas } from '../base/counted.ts';
import type { Label } from '../filter/classifier.ts';
import type { Delivery } from './owner.ts';

interface Counts {
  ham: number;
  hamMoved: number;
  spam: number;
  spamCaught: number;
}

export interface HabitMeasures extends Counts {
  /** It shows whether the filter gets steadily worse. */
  lastThird: Counts;
}

export function measureHabit(deliveries: Delivery[]): HabitMeasures {
  const countsOf = (some: Delivery[]): Counts => {
    const count = (wanted: Label, movedOnly: boolean): number =>
      some.filter(({ label, moved }) => label === wanted && (moved || !movedOnly)).length;
    const [ham, spam] = [count('ham', false), count('spam', false)];
    return { ham, hamMoved: count('ham', true), spam, spamCaught: count('spam', true) };
  };
  return { ...countsOf(deliveries), lastThird: countsOf(deliveries.slice(Math.floor((2 * deliveries.length) / 3))) };
}

export const HABIT_HEADINGS = ['Good mail moved', 'Spam caught', 'In the last third'];

/** In step with `HABIT_HEADINGS`. */
export function habitFigures(measures: HabitMeasures): string[] {
  const caught = ({ spam, spamCaught }: Counts): string =>
    spam > 0 ? `${((100 * spamCaught) / spam).toFixed(1)}%` : 'n/a';
  const moved = `${withCommas(measures.hamMoved)} of ${withCommas(measures.ham)}`;
  return [moved, caught(measures), caught(measures.lastThird)];
}
