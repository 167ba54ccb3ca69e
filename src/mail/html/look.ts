import type { Style } from './style.ts';
import type { Tag } from './tags.ts';
import { type Colour, NORMAL_SIZE, painted } from './values.ts';

/** How the text directly inside an element looks on one screen. */
export interface Look {
  /** Nothing inside it can be seen, whatever its style. */
  gone: boolean;
  /** Of the element itself. Empty where no style gives one. */
  display: string;
  visible: boolean;
  opacity: number;
  fontSize: number;
  colour: Colour;
  outline: Colour | undefined;
  background: Colour;
  /** How far styles have moved it, in pixels. */
  x: number;
  y: number;
  /** It is in a box of no size, which only something positioned absolutely can leave. */
  boxed: boolean;
  /** Its first line is pushed out of sight. */
  indented: boolean;
  /** Its lines have no height, in a box that shows nothing outside them. */
  flat: boolean;
}

export const PAGE_LOOK: Look = {
  gone: false,
  display: '',
  visible: true,
  opacity: 1,
  fontSize: NORMAL_SIZE,
  colour: { r: 0, g: 0, b: 0, a: 1 },
  outline: undefined,
  background: { r: 255, g: 255, b: 255, a: 1 },
  x: 0,
  y: 0,
  boxed: false,
  indented: false,
  flat: false,
};

/** In pixels. Small print is 8 or more. */
const SMALLEST_FONT = 5;
const SMALLEST_BOX = 5;
/** Nobody looks further than this, in pixels, before the page's corner or after it. */
const IN_SIGHT = { left: -500, right: 2000, top: -900, bottom: 5000 };
const WINDOW = 600;
const LEAST_OPACITY = 0.1;
/** Of 255, in the channel that differs most. */
const LEAST_CONTRAST = 24;
const PROPERTIES = Object.keys(PAGE_LOOK) as (keyof Look)[];

/** Whether a reader can make out text that looks like this, on its first line or a later one. */
export function isLegible(look: Look, firstLine: boolean): boolean {
  if (!isShown(look) || (look.indented && firstLine) || look.flat || look.fontSize < SMALLEST_FONT) return false;
  return standsOut(look.colour, look) || (look.outline !== undefined && standsOut(look.outline, look));
}

function standsOut(colour: Colour, { background, opacity }: Look): boolean {
  if (!colour || !background) return (colour?.a ?? 1) >= LEAST_OPACITY;
  const { r, g, b } = background;
  const contrast = Math.max(Math.abs(colour.r - r), Math.abs(colour.g - g), Math.abs(colour.b - b));
  return contrast * colour.a * opacity >= LEAST_CONTRAST;
}

/** Whether a reader can see an image that looks like this. */
export function isShown({ gone, visible, boxed, x, y }: Look): boolean {
  return (
    !gone && visible && !boxed && x > IN_SIGHT.left && x < IN_SIGHT.right && y > IN_SIGHT.top && y < IN_SIGHT.bottom
  );
}

export function isSameLook(a: Look, b: Look): boolean {
  return a === b || PROPERTIES.every((property) => a[property] === b[property]);
}

export function lookOf(tag: Tag, style: Style, parent: Look): Look {
  if (parent.gone) return parent;
  const { display, position, fontSize, fill, colour } = style;
  const floats = position === 'absolute' || position === 'fixed';
  const isBox = floats || (display ? display !== 'inline' : tag.block || tag.name === 'body' || tag.name === 'img');
  // A table and its cells grow to fit what they hold.
  const clips =
    (style.clipsX || style.clipsY) && isBox && !(display ? display.startsWith('table') : tag.grid || tag.tablePart);
  const placed = position !== 'static';
  const collapsed = clips && isCollapsed(style);
  const transform = isBox ? style.transform : undefined;
  const opacity = parent.opacity * style.opacity * style.filterOpacity;
  const given = fill === undefined || fill === 'inherit' ? colour : fill;
  const ink = given === undefined || given === 'inherit' ? parent.colour : given;
  const size = fontSize ? fontSize.pixels + fontSize.share * parent.fontSize : parent.fontSize;
  const { indent, flatLines, background } = style;
  return {
    gone:
      display === 'none' ||
      opacity < LEAST_OPACITY ||
      style.contentHidden ||
      style.clippedByPath ||
      (floats && style.clipped) ||
      (placed && collapsed) ||
      (transform !== undefined && transform.scale < LEAST_OPACITY) ||
      (position === 'fixed' && (style.top >= WINDOW || style.left >= WINDOW)),
    display,
    visible: style.visible === 'inherit' ? parent.visible : style.visible,
    opacity,
    fontSize: size * style.zoom * (transform?.scale ?? 1),
    colour: ink,
    outline: style.outline === undefined ? parent.outline : style.outline,
    background: painted(style.backgroundImage, painted(background === 'ink' ? ink : background, parent.background)),
    x:
      parent.x +
      shift(style.marginLeft, style.paddingLeft, transform?.x) +
      (placed ? style.left || -style.right || 0 : 0),
    y: parent.y + shift(style.marginTop, 0, transform?.y) + (placed ? style.top || -style.bottom || 0 : 0),
    boxed: collapsed || (parent.boxed && !floats),
    indented:
      isBox && indent !== undefined
        ? indent <= IN_SIGHT.left || indent >= (clips ? WINDOW : IN_SIGHT.right)
        : parent.indented,
    flat: flatLines === undefined ? parent.flat : flatLines && (parent.flat || (clips && !(style.height > 0))),
  };
}

/** Small lengths are layout, and would only make looks differ. */
function shift(margin: number, padding: number, moved = 0): number {
  const sum = (margin || 0) + (padding || 0) + moved;
  return Math.abs(sum) < WINDOW / 4 ? 0 : sum;
}

function isCollapsed({ width, height, maxWidth, maxHeight, minWidth, minHeight, paddingBottom }: Style): boolean {
  const low =
    (height < SMALLEST_BOX || maxHeight < SMALLEST_BOX) && (minHeight || 0) + (paddingBottom || 0) < SMALLEST_BOX;
  return low || ((width < SMALLEST_BOX || maxWidth < SMALLEST_BOX) && (minWidth || 0) < SMALLEST_BOX);
}
