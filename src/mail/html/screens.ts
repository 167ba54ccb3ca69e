import { remembered } from '../remembered.ts';
import { lengthOf } from './values.ts';

/** Text that shows on any of these is text. A set of them is a number with one bit for each. */
export const SCREENS = [
  { width: 320, height: 640, scheme: 'light' },
  { width: 600, height: 900, scheme: 'dark' },
  { width: 1280, height: 800, scheme: 'light' },
];
export const ALL_SCREENS = 2 ** SCREENS.length - 1;

type Screen = (typeof SCREENS)[number];

const SIZE = /^\( ?(min-|max-)?(?:device-)?(width|height) ?([:<>])=? ?([^ )]+) ?\)$/;
const EVERYWHERE =
  /^(?:all|screen|)$|^\( ?(?:color|(?:-webkit-)?min-(?:device-pixel-ratio|resolution) ?: ?[01](?![\d.]))/;

/** The screens on which a media query holds. */
export const screensOf = remembered((query): number => {
  const alternatives = query.toLowerCase().replace(/\s+/g, ' ').split(',');
  const holds = (screen: Screen): boolean =>
    alternatives.some((written) => {
      const [, word, rest = ''] = /^(?:(not|only) )?(.*)/.exec(written.trim()) ?? [];
      return rest.split(/ ?\band\b ?/).every((condition) => meets(screen, condition)) !== (word === 'not');
    });
  return SCREENS.reduce((set, screen, index) => (holds(screen) ? set | (1 << index) : set), 0);
});

function meets(screen: Screen, condition: string): boolean {
  const [, bound, side, sign, size = ''] = SIZE.exec(condition) ?? [];
  if (side) {
    const excess = screen[side === 'width' ? 'width' : 'height'] - (lengthOf(size) ?? Number.NaN);
    return bound === 'min-' || sign === '>'
      ? excess >= 0
      : bound === 'max-' || sign === '<'
        ? excess <= 0
        : excess === 0;
  }
  if (condition.includes('prefers-color-scheme')) return condition.includes(screen.scheme);
  if (/hover|pointer/.test(condition)) return /none|coarse/.test(condition) === screen.width < screen.height;
  if (condition.includes('orientation')) return condition.includes('portrait') === screen.width < screen.height;
  return EVERYWHERE.test(condition);
}
