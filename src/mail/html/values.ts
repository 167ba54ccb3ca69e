import { colord, extend, type RgbaColor } from 'colord';
import colourNames from 'colord/plugins/names';
import { remembered } from '../remembered.ts';

extend([colourNames as unknown as Parameters<typeof extend>[0][number]]);

/** Null where it cannot be told, as of an image. */
export type Colour = RgbaColor | null;

export const NORMAL_SIZE = 16;
const PIXELS = new Map(
  Object.entries({ '': 1, px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 38, mm: 3.8, q: 1, vw: 6, vh: 6, vmin: 6, vmax: 6 }),
);
/** As a share of the font's size. */
const RELATIVE = new Map(Object.entries({ em: 1, ex: 0.5, ch: 0.5, '%': 0.01 }));
const LENGTH = /^(?:calc\( ?)?([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)([a-z]*|%)(?: ?\))?$/;
/** What a percentage of the page is taken of. */
const PAGE = 600;
const LONGEST_COLOUR = 60;

/** In pixels, or NaN where it cannot be told. Undefined if it is no length, and so counts for nothing. */
export function lengthOf(value: string, whole = PAGE, fontSize = NORMAL_SIZE): number | undefined {
  const [, amount, unit = ''] = LENGTH.exec(value) ?? [];
  if (amount === undefined)
    return /^(?:auto|none|normal|in[ih]|unset|revert|[a-z]+-content)|\(/.test(value) ? Number.NaN : undefined;
  if (unit === '%') return (Number(amount) * whole) / 100;
  const scale = unit === 'rem' ? NORMAL_SIZE : (PIXELS.get(unit) ?? fontSize * (RELATIVE.get(unit) ?? Number.NaN));
  return Number.isNaN(scale) ? undefined : Number(amount) * scale;
}

const parsedColour = remembered((value): Colour => {
  const parsed = colord(value);
  return parsed.isValid() ? parsed.toRgb() : null;
});

/** Undefined if it is no colour. */
export function colourOf(value: string): Colour | undefined {
  if (value.length > LONGEST_COLOUR) return null;
  return parsedColour(value) ?? (/\(|text$|^(?:initial|revert|window|canvas)/.test(value) ? null : undefined);
}

/** What shows where `top`, if there is any, is painted over `under`. */
export function painted(top: Colour | undefined, under: Colour): Colour {
  if (top === undefined || top?.a === 0) return under;
  if (!top || top.a === 1) return top;
  if (!under) return null;
  const mix = (over: number, below: number): number => below + top.a * (over - below);
  return { r: mix(top.r, under.r), g: mix(top.g, under.g), b: mix(top.b, under.b), a: 1 };
}
