import { FAINT, FAR, type Style } from './style.ts';
import { colourOf, lengthOf, NORMAL_SIZE } from './values.ts';

const DISPLAY = /^(?:none|block|contents|flex|grid|flow-root|list-item|table|inline|-\w+-\w|in[ih]|unset|revert)/;
const INHERIT = /^(?:inherit|unset|currentcolor)$/;
const SIZE_NAME = /^(?:(?:x+-)?(?:small|large)|medium|smaller|larger)$/;
const FONT_SIZE = /(?:^| )([\d.]+(?:[a-z]+|%)|0|(?:x+-)?(?:small|large)|medium)(?: ?\/ ?\S+)? /;
const IMAGE = /url\(|gradient\(|image-set\(/;
const WORD = /[^ (]+(?:\([^)]*\)?)?/g;
const CLEAR = { r: 0, g: 0, b: 0, a: 0 };

const numbersIn = (value: string): number[] => (value.match(/-?[\d.]+[a-z%]*/g) ?? []).map((n) => lengthOf(n) ?? 0);
const textColour = (value: string): Style['colour'] => (INHERIT.test(value) ? 'inherit' : colourOf(value));
const clips = (value: string): boolean => /hidden|clip|auto|scroll/.test(value);

/** At most 1, which it also is where it cannot be told. */
function shareOf(value: string): number | undefined {
  const share = lengthOf(value, 1);
  return share === undefined || share < 1 ? share : 1;
}

function fontSizeOf(value: string): Style['fontSize'] {
  if (INHERIT.test(value) || /^(?:smaller|larger)$/.test(value)) return { pixels: 0, share: 1 };
  const pixels = SIZE_NAME.test(value) ? Number.NaN : lengthOf(value, 0, 0);
  if (pixels === undefined || pixels < 0) return undefined;
  if (Number.isNaN(pixels)) return { pixels: NORMAL_SIZE, share: 0 };
  return { pixels, share: (lengthOf(value, 1, 1) ?? 0) - pixels };
}

function backgroundOf(value: string): Partial<Style> {
  const colours = (value.match(WORD) ?? []).filter((word) => !IMAGE.test(word)).map(colourOf);
  const colour = colours.find((found) => found !== undefined);
  return { background: colour === undefined ? CLEAR : colour, backgroundImage: IMAGE.test(value) };
}

/** One of the top, right, bottom and left that a shorthand gives. */
function side(value: string, index: number): number | undefined {
  const sides = value.split(' ', 4);
  return lengthOf(sides[index] ?? sides[index - 2] ?? sides[0] ?? '');
}

function clipsAll(value: string): boolean {
  const [top = 0, right = FAR, bottom = FAR, left = 0] = numbersIn(value.replaceAll('auto', `${FAR}`));
  return value.startsWith('rect(') && !value.includes('auto') && (bottom - top <= 1 || right - left <= 1);
}

function pathClipsAll(value: string): boolean {
  const shares = (value.match(/[\d.]+%?/g) ?? []).map((n) => (n.endsWith('%') ? Number.parseFloat(n) : 0));
  const [top = 0, right = top, bottom = top, left = right] = shares;
  if (value.startsWith('inset(')) return top + bottom >= 99 || left + right >= 99;
  const numbers = numbersIn(value);
  return (
    /^(?:circle|ellipse)\( ?0[a-z%]*[ )]/.test(value) || (value.startsWith('polygon(') && numbers.every((n) => n === 0))
  );
}

function movesAway(value: string): boolean {
  return (value.match(WORD) ?? []).some((step) => {
    const numbers = numbersIn(step.slice(step.indexOf('(')));
    if (step.startsWith('scale')) return numbers.slice(0, 2).some((n) => Math.abs(n) < FAINT);
    return step.startsWith('translate') && numbers.some((n) => Math.abs(n) > 2 * FAR);
  });
}

/** A value that comes out undefined is invalid, and a browser passes over it. */
export const PROPERTIES = new Map<string, (value: string) => Partial<Style>>(
  Object.entries({
    display: (value) => ({ display: DISPLAY.test(value) ? value : undefined }),
    visibility: (value) => ({
      visible: /^(?:hidden|collapse)$/.test(value)
        ? false
        : /^(?:visible|initial)$/.test(value) || (INHERIT.test(value) ? 'inherit' : undefined),
    }),
    'content-visibility': (value) => ({ contentHidden: value === 'hidden' }),
    opacity: (value) => ({ opacity: shareOf(value) }),
    filter: (value) => ({ filterOpacity: shareOf(/^opacity\( ?([\d.%]+)/.exec(value)?.[1] ?? '1') }),
    'font-size': (value) => ({ fontSize: fontSizeOf(value) }),
    font: (value) => ({ fontSize: fontSizeOf(FONT_SIZE.exec(value)?.[1] ?? value) }),
    'line-height': (value) => ({
      flatLines: (lengthOf(/^[\d.]+$/.test(value) ? `${value}em` : value, NORMAL_SIZE) ?? NORMAL_SIZE) < 3,
    }),
    color: (value) => ({ colour: textColour(value) }),
    '-webkit-text-fill-color': (value) => ({ fill: textColour(value) }),
    'text-shadow': (value) => ({ outlined: value !== 'none' }),
    '-webkit-text-stroke': () => ({ outlined: true }),
    'background-clip': (value) => ({ outlined: value === 'text' || undefined }),
    '-webkit-background-clip': (value) => ({ outlined: value === 'text' || undefined }),
    background: backgroundOf,
    'background-color': (value) => ({ background: INHERIT.test(value) ? CLEAR : colourOf(value) }),
    'background-image': (value) => ({ backgroundImage: IMAGE.test(value) }),
    width: (value) => ({ width: lengthOf(value) }),
    height: (value) => ({ height: lengthOf(value) }),
    'max-width': (value) => ({ maxWidth: lengthOf(value) }),
    'max-height': (value) => ({ maxHeight: lengthOf(value) }),
    'min-width': (value) => ({ minWidth: lengthOf(value) }),
    'min-height': (value) => ({ minHeight: lengthOf(value) }),
    padding: (value) => ({ paddingBottom: side(value, 2) }),
    'padding-bottom': (value) => ({ paddingBottom: lengthOf(value) }),
    overflow: (value) => ({ clipsX: clips(value), clipsY: clips(value) }),
    'overflow-x': (value) => ({ clipsX: clips(value) }),
    'overflow-y': (value) => ({ clipsY: clips(value) }),
    position: (value) => ({ position: value }),
    left: (value) => ({ left: lengthOf(value) }),
    right: (value) => ({ right: lengthOf(value) }),
    top: (value) => ({ top: lengthOf(value) }),
    bottom: (value) => ({ bottom: lengthOf(value) }),
    margin: (value) => ({ marginTop: side(value, 0), marginLeft: side(value, 3) }),
    'margin-left': (value) => ({ marginLeft: lengthOf(value) }),
    'margin-top': (value) => ({ marginTop: lengthOf(value) }),
    'text-indent': (value) => ({ indent: lengthOf(value) }),
    clip: (value) => ({ clipped: clipsAll(value) }),
    'clip-path': (value) => ({ clippedByPath: pathClipsAll(value) }),
    transform: (value) => ({ transformedAway: movesAway(value) }),
    scale: (value) => ({ scale: shareOf(value) }),
    zoom: (value) => ({ scale: shareOf(value) || 1 }),
  } satisfies Record<string, (value: string) => Partial<Style>>),
);
