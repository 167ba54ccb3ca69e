import { ALL_SCREENS, SCREENS } from './screens.ts';
import type { Rule, Sheet } from './sheet.ts';
import { type Declarations, FAINT, FAR, type Style } from './style.ts';
import { attributeOf, BLOCKS, type Element, names, TABLE_PARTS } from './tree.ts';
import { type Colour, colourOf, NORMAL_SIZE, painted } from './values.ts';

/** How the text directly inside an element looks on one screen. */
export interface Look {
  /** Nothing inside it can be seen, whatever its style. All else below, a child can undo. */
  gone: boolean;
  /** Of the element itself, where a style gives one. */
  display: string | undefined;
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

/** One look if all screens agree, or else one for each. */
export type Looks = Look[];

export const PAGE_LOOKS: Looks = [
  {
    gone: false,
    display: undefined,
    visible: true,
    opacity: 1,
    fontSize: NORMAL_SIZE,
    colour: { r: 0, g: 0, b: 0, a: 1 },
    outlined: false,
    background: { r: 255, g: 255, b: 255, a: 1 },
    indented: false,
    flat: false,
  },
];

/** In pixels. Small print is 8 or more. */
const SMALLEST_FONT = 5;
const SMALLEST_BOX = 3;
/** Of 255, in the channel that differs most. */
const LEAST_CONTRAST = 24;
const LINK_COLOUR = { r: 0, g: 0, b: 238, a: 1 };
const UNSHOWN = names('audio canvas datalist rp video');
const UNSHOWN_IN_SVG = names('clippath defs desc marker mask metadata pattern symbol annotation mphantom');
const PAINTED = names('body marquee table tbody td tfoot th thead tr');
const NO_STYLE: Style = {};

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

export function looksOf(element: Element, outer: Looks, sheet: Sheet): Looks {
  const hints = hintsOf(element);
  const inline = sheet.inlineOf(element);
  const rules = sheet.rulesFor(element);
  const lookOn = (screen: number): Look => {
    const style = cascade(hints, rules, inline, screen);
    const parent = outer[screen] ?? (outer[0] as Look);
    return parent.gone || (style === NO_STYLE && !parent.display) ? parent : lookOf(element, style, parent);
  };
  const alike = outer.length === 1 && rules.every(({ screens }) => screens === ALL_SCREENS);
  return alike ? [lookOn(0)] : SCREENS.map((_, screen) => lookOn(screen));
}

function cascade(hints: Style | undefined, rules: Rule[], inline: Declarations | undefined, screen: number): Style {
  if (rules.length === 0 && !hints && !inline?.important) return inline?.normal ?? NO_STYLE;
  const applying = rules.filter(({ screens }) => screens & (1 << screen)).map(({ declarations }) => declarations);
  if (inline) applying.push(inline);
  const style = { ...hints };
  for (const { normal } of applying) Object.assign(style, normal);
  for (const { important } of applying) Object.assign(style, important);
  return style;
}

/** The style that a tag and its attributes give, which any CSS overrides. */
function hintsOf(element: Element): Style | undefined {
  const { name, foreign } = element;
  const has = (attribute: string): boolean => attributeOf(element, attribute) !== undefined;
  const colour = (attribute: string): Colour | undefined => {
    const value = attributeOf(element, attribute)?.trim().toLowerCase();
    return value ? (colourOf(/^[\da-f]{6}$/.test(value) ? `#${value}` : value) ?? null) : undefined;
  };
  const closed = has('hidden') || has('popover') || (name === 'dialog' && !has('open'));
  if (closed || (foreign ? UNSHOWN_IN_SVG : UNSHOWN).has(name)) return { display: 'none' };
  if (name === 'a') return has('href') ? { colour: LINK_COLOUR } : undefined;
  if (name === 'font') {
    return { colour: colour('color'), fontSize: has('size') ? { pixels: NORMAL_SIZE, share: 0 } : undefined };
  }
  if (name === 'button' || name === 'input') return { colour: null, fontSize: { pixels: NORMAL_SIZE, share: 0 } };
  if (!PAINTED.has(name)) return undefined;
  const background = colour('bgcolor');
  const backgroundImage = Boolean(attributeOf(element, 'background'));
  if (name === 'body') return { background, backgroundImage, colour: colour('text') };
  return background !== undefined || backgroundImage ? { background, backgroundImage } : undefined;
}

function lookOf({ name }: Element, style: Style, parent: Look): Look {
  const { display, position = 'static', fontSize, visible = 'inherit' } = style;
  const floats = position === 'absolute' || position === 'fixed';
  const isBox =
    floats || (display === undefined ? BLOCKS.has(name) || name === 'body' || name === 'img' : display !== 'inline');
  // A table and its cells grow to fit what they hold.
  const isSized = isBox && (display ? !display.startsWith('table') : name !== 'table' && !TABLE_PARTS.has(name));
  const opacity = parent.opacity * unlessUnknown(style.opacity) * unlessUnknown(style.filterOpacity);
  const colour = [style.fill, style.colour].find((given) => given !== undefined && given !== 'inherit');
  const size = fontSize ? fontSize.pixels + fontSize.share * parent.fontSize : parent.fontSize;
  const isFlat = isSized && style.clipsY === true && style.height === undefined && isTiny(style.lineHeight);
  return {
    gone:
      display === 'none' ||
      opacity < FAINT ||
      style.contentHidden === true ||
      style.clippedByPath === true ||
      (floats && style.clipped === true) ||
      (isBox && style.transformedAway === true) ||
      (isSized && isCollapsed(style)) ||
      isOffPage(style, position !== 'static'),
    display,
    visible: visible === 'inherit' ? parent.visible : visible,
    opacity,
    fontSize: size * unlessUnknown(style.scale),
    colour: colour === undefined ? parent.colour : colour,
    outlined: style.outlined ?? parent.outlined,
    background: backgroundOf(style, parent.background),
    indented: isBox && style.indent !== undefined ? style.indent <= -FAR || style.indent > 4 * FAR : parent.indented,
    flat: isFlat || (parent.flat && (style.lineHeight === undefined || isTiny(style.lineHeight))),
  };
}

const unlessUnknown = (share = 1): number => (Number.isNaN(share) ? 1 : Math.min(share, 1));
const isTiny = (length = Number.NaN): boolean => length < SMALLEST_BOX;

function backgroundOf({ background, backgroundImage }: Style, under: Colour): Colour {
  if (backgroundImage) return null;
  return background === undefined ? under : painted(background, under);
}

function isCollapsed(style: Style): boolean {
  if (!style.clipsX && !style.clipsY) return false;
  const low =
    (isTiny(style.height) || isTiny(style.maxHeight)) && isTiny((style.minHeight || 0) + (style.paddingBottom || 0));
  return low || ((isTiny(style.width) || isTiny(style.maxWidth)) && isTiny(style.minWidth || 0));
}

function isOffPage(
  { left = 0, right = 0, top = 0, bottom = 0, marginLeft = 0, marginTop = 0 }: Style,
  placed: boolean,
): boolean {
  if (marginLeft <= -FAR || marginLeft > 4 * FAR || marginTop <= -2 * FAR) return true;
  return placed && (left <= -FAR || top <= -FAR || left > 4 * FAR || Math.abs(right) > 4 * FAR || bottom > 4 * FAR);
}
