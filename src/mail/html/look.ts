import { FAINT, FAR, type Style } from './style.ts';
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
  outlined: boolean;
  background: Colour;
  /** Its lines are pushed off the page. */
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
  outlined: false,
  background: { r: 255, g: 255, b: 255, a: 1 },
  indented: false,
  flat: false,
};

/** In pixels. Small print is 8 or more. */
const SMALLEST_FONT = 5;
const SMALLEST_BOX = 3;
/** Of 255, in the channel that differs most. */
const LEAST_CONTRAST = 24;
const PROPERTIES = Object.keys(PAGE_LOOK) as (keyof Look)[];

/** Whether a reader can make out text that looks like this. */
export function isLegible(look: Look): boolean {
  if (!isShown(look) || look.indented || look.flat || look.fontSize < SMALLEST_FONT) return false;
  const { colour, background, opacity } = look;
  if (!colour || look.outlined) return true;
  if (!background) return colour.a >= FAINT;
  const { r, g, b } = background;
  const contrast = Math.max(Math.abs(colour.r - r), Math.abs(colour.g - g), Math.abs(colour.b - b));
  return contrast * colour.a * opacity >= LEAST_CONTRAST;
}

/** Whether a reader can see an image that looks like this. */
export function isShown({ gone, visible }: Look): boolean {
  return !gone && visible;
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
  const opacity = parent.opacity * style.opacity * style.filterOpacity;
  const ink = fill === undefined || fill === 'inherit' ? colour : fill;
  return {
    gone:
      display === 'none' ||
      opacity < FAINT ||
      style.contentHidden ||
      style.clippedByPath ||
      (floats && style.clipped) ||
      (isBox && style.transformedAway) ||
      (clips && isCollapsed(style)) ||
      isOffPage(style),
    display,
    visible: style.visible === 'inherit' ? parent.visible : style.visible,
    opacity,
    fontSize: style.scale * (fontSize ? fontSize.pixels + fontSize.share * parent.fontSize : parent.fontSize),
    colour: ink === undefined || ink === 'inherit' ? parent.colour : ink,
    outlined: style.outlined ?? parent.outlined,
    background: style.backgroundImage ? null : painted(style.background, parent.background),
    indented: isBox && style.indent !== undefined ? style.indent <= -FAR || style.indent > 4 * FAR : parent.indented,
    flat:
      style.flatLines === undefined ? parent.flat : style.flatLines && (parent.flat || (clips && !(style.height > 0))),
  };
}

function isCollapsed({ width, height, maxWidth, maxHeight, minWidth, minHeight, paddingBottom }: Style): boolean {
  const low =
    (height < SMALLEST_BOX || maxHeight < SMALLEST_BOX) && (minHeight || 0) + (paddingBottom || 0) < SMALLEST_BOX;
  return low || ((width < SMALLEST_BOX || maxWidth < SMALLEST_BOX) && (minWidth || 0) < SMALLEST_BOX);
}

function isOffPage({ position, left, right, top, bottom, marginLeft, marginTop }: Style): boolean {
  if (marginLeft <= -FAR || marginLeft > 4 * FAR || marginTop <= -2 * FAR) return true;
  return (
    position !== 'static' &&
    (left <= -FAR || top <= -FAR || Math.max(left || 0, Math.abs(right) || 0, bottom || 0) > 4 * FAR)
  );
}
