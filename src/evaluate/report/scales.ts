import { withCommas } from '../../base/counted.ts';
import { logit } from '../intervals.ts';

export interface Scale {
  title: string;
  /** From 0 at the start of the axis to 1 at its end. A value beyond an end is drawn there. */
  place(value: number): number;
  ticks: { value: number; text: string }[];
}

function placer(from: number, to: number, warp: (value: number) => number): Scale['place'] {
  return (value) => Math.min(Math.max((warp(value) - warp(from)) / (warp(to) - warp(from)), 0), 1);
}

/** Ticks at one, two or five times a power of ten. */
export function linearScale(title: string, from: number, to: number): Scale {
  const rough = (to - from) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(from / step);
  const ticks = Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => (first + index) * step);
  return { title, place: placer(from, to, Number), ticks: ticks.map((value) => ({ value, text: withCommas(value) })) };
}

/** Counts from zero up, on a logarithmic scale so that a single stray message shows. */
export function countScale(title: string, most: number): Scale {
  const ticks = [0, 1, 10, 100, 1000, 10_000, 100_000].filter((value) => value <= most);
  return {
    title,
    place: placer(0, most * 1.2, Math.log1p),
    ticks: ticks.map((value) => ({ value, text: withCommas(value) })),
  };
}

const PERCENTS = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 25, 50, 75, 90, 99];

/** 0 and 100% have no logit. Each gets a tick of its own, this share of the axis beyond the range. */
const END_ROOM = 0.07;

/** Fractions on the logit scale, labelled in percent. `from` and `to` are percentages, and either may be the larger. */
export function logitScale(title: string, from: number, to: number): Scale {
  const [low, high] = [Math.min(from, to) / 100, Math.max(from, to) / 100];
  const [below, within, above] = [placer(0, low, Number), placer(low, high, logit), placer(high, 1, Number)];
  const rising = (value: number): number =>
    END_ROOM * (below(value) + above(value)) + (1 - 2 * END_ROOM) * within(value);
  const ticks = [0, ...PERCENTS.filter((percent) => (percent - from) * (percent - to) <= 0), 100];
  return {
    title,
    place: (value) => (from < to ? rising(value) : 1 - rising(value)),
    ticks: ticks.map((percent) => ({ value: percent / 100, text: String(percent) })),
  };
}

/** The nearest ticks of a logit scale that lie outside all of `fractions` but 0 and 1. */
export function rangeOf(fractions: number[]): [low: number, high: number] {
  const percents = fractions.filter((value) => value > 0 && value < 1).map((value) => value * 100);
  if (percents.length === 0) return [0.1, 10];
  const low = PERCENTS.findLast((tick) => tick < Math.min(...percents)) ?? 0.001;
  const high = PERCENTS.find((tick) => tick > Math.max(low, ...percents)) ?? 99;
  return [Math.min(low, 90), high];
}
