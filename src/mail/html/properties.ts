import type { Style } from './style.ts';
import { type Colour, colourOf, lengthOf, NORMAL_SIZE } from './values.ts';

const DISPLAY = /^(?:none|block|contents|flex|grid|flow-root|list-item|table|inline|-\w+-\w|in[ih]|unset|revert|var\()/;
const INHERIT = /^(?:inherit|unset|currentcolor)$/;
const SIZE_NAME = /^(?:(?:x+-)?(?:small|large)|medium|smaller|larger)$/;
const FONT_SIZE = /(?:^| )([\d.]+(?:[a-z]+|%)|0|(?:x+-)?(?:small|large)|medium)(?: ?\/ ?\S+)? /;
const IMAGE = /url\(|image-set\(/;
const COLOUR_WORD = /(?:rgb|hsl|var)a?\([^)]*\)|[#\w-]+/g;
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

function coloursIn(value: string): Colour[] {
  return (value.match(COLOUR_WORD) ?? []).map(colourOf).filter((colour) => colour !== undefined);
}

/** An image has no one colour, but a gradient may. */
function imageOf(value: string): Colour {
  if (IMAGE.test(value)) return null;
  const [first = null, ...others] = value.includes('gradient(') ? coloursIn(value) : [CLEAR];
  return others.every((other) => JSON.stringify(other) === JSON.stringify(first)) ? first : null;
}

function backgroundOf(value: string): Style['background'] {
  if (value.includes('currentcolor')) return 'ink';
  const [colour = CLEAR] = coloursIn(value);
  return colour;
}

const outlineOf = (value: string): Colour => (value === 'none' ? CLEAR : (coloursIn(value)[0] ?? null));

/** One of the top, right, bottom and left that a shorthand gives. */
function side(value: string, index: number): number | undefined {
  const sides = value.split(' ', 4);
  return lengthOf(sides[index] ?? sides[index - 2] ?? sides[0] ?? '');
}

function clipsAll(value: string): boolean {
  const [top = 0, right = 0, bottom = 0, left = 0] = numbersIn(value);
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

function transformOf(value: string): Style['transform'] {
  const transform = { x: 0, y: 0, scale: 1 };
  for (const step of value.match(WORD) ?? []) {
    const [first = 0, second] = numbersIn(step.slice(step.indexOf('(')));
    if (step.startsWith('scale')) transform.scale *= Math.min(Math.abs(first), Math.abs(second ?? first));
    else if (step.startsWith('translatey')) transform.y += first;
    else if (step.startsWith('translate'))
      Object.assign(transform, { x: transform.x + first, y: transform.y + (second ?? 0) });
  }
  return transform;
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
    'text-shadow': (value) => ({ outline: outlineOf(value) }),
    '-webkit-text-stroke': (value) => ({ outline: outlineOf(value) }),
    'background-clip': (value) => ({ outline: value === 'text' ? null : undefined }),
    '-webkit-background-clip': (value) => ({ outline: value === 'text' ? null : undefined }),
    background: (value) => ({ background: backgroundOf(value), backgroundImage: imageOf(value) }),
    'background-color': (value) => ({ background: backgroundOf(value) }),
    'background-image': (value) => ({ backgroundImage: imageOf(value) }),
    width: (value) => ({ width: lengthOf(value) }),
    height: (value) => ({ height: lengthOf(value) }),
    'max-width': (value) => ({ maxWidth: lengthOf(value) }),
    'max-height': (value) => ({ maxHeight: lengthOf(value) }),
    'min-width': (value) => ({ minWidth: lengthOf(value) }),
    'min-height': (value) => ({ minHeight: lengthOf(value) }),
    padding: (value) => ({ paddingBottom: side(value, 2), paddingLeft: side(value, 3) }),
    'padding-left': (value) => ({ paddingLeft: lengthOf(value) }),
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
    transform: (value) => ({ transform: transformOf(value) }),
    scale: (value) => ({ transform: value === 'none' ? undefined : transformOf(`scale(${value})`) }),
    zoom: (value) => ({ zoom: lengthOf(value, 1) || 1 }),
  } satisfies Record<string, (value: string) => Partial<Style>>),
);
