import { declarationsIn } from './css.ts';
import type { Element } from './element.ts';
import { isSameLook, type Look, lookOf } from './look.ts';
import type { Hints } from './rule-set.ts';
import { ALL_SCREENS, SCREENS } from './screens.ts';
import type { Sheet } from './sheet.ts';
import { type Declaration, defaultStyle, type Rule, type Style } from './style.ts';
import { type Colour, colourOf, NORMAL_SIZE } from './values.ts';

const LINK: Hints = { colour: { r: 0, g: 0, b: 238, a: 1 } };
const NORMAL_FONT = { pixels: NORMAL_SIZE, share: 0 };
const PLAIN_TABLE: Hints = { fontSize: NORMAL_FONT };
const SVG_ATTRIBUTES = {
  display: 'display',
  visibility: 'visibility',
  opacity: 'opacity',
  fill: 'color',
  'fill-opacity': 'opacity',
  'font-size': 'font-size',
  width: 'width',
  height: 'height',
};
const UNSTYLED = [defaultStyle()];

/** How an element looks inside one that looks like `outer`: one look if all screens agree, or else one for each. */
export function looksOf(element: Element, outer: Look[], sheet: Sheet): Look[] {
  const { tag } = element;
  const first = outer[0] as Look;
  if (first.gone && outer.length === 1) return outer;
  const styles = stylesOf(element, sheet);
  const style = styles[0] as Style;
  if (outer.length === 1 && styles.length === 1)
    return styles === UNSTYLED && !first.display ? outer : [lookOf(tag, style, first)];
  const looks = SCREENS.map((_, screen) => lookOf(tag, styles[screen] ?? style, outer[screen] ?? first));
  return looks.every((look) => isSameLook(look, looks[0] as Look)) ? looks.slice(0, 1) : looks;
}

function stylesOf(element: Element, sheet: Sheet): Style[] {
  const hints = hintsOf(element, sheet.quirks);
  const inline = sheet.inlineOf(element);
  if (!element.rules && !hints && inline.length === 0) return UNSTYLED;
  const ruleSet = element.rules ?? sheet.noRules;
  const known = ruleSet.known.get(inline);
  if (known && known.hints === hints) return known.styles;
  const rules = ruleSet.weakestFirst();
  const differing = rules.some(({ screens }) => screens !== ALL_SCREENS) ? SCREENS : SCREENS.slice(0, 1);
  const styles = differing.map((_, screen) => cascade(rules, hints, inline, screen));
  ruleSet.known.set(inline, { hints, styles });
  return styles;
}

function cascade(rules: Rule[], hints: Hints, inline: Declaration[], screen: number): Style {
  const style = hints ? Object.assign(defaultStyle(), hints) : defaultStyle();
  for (const important of [false, true]) {
    for (const { screens, declarations } of rules) if (screens & (1 << screen)) apply(declarations, important, style);
    apply(inline, important, style);
  }
  return style;
}

/** `Object.assign` takes several times as long. */
function apply(declarations: Declaration[], important: boolean, style: object): void {
  for (const declaration of declarations) {
    if (declaration.important !== important) continue;
    for (const { field, value } of declaration.changes) (style as Record<string, unknown>)[field] = value;
  }
}

function hintsOf(element: Element, quirks: boolean): Hints {
  const { tag, foreign } = element;
  const { name } = tag;
  const closed = element.has('hidden') || element.has('popover') || (name === 'dialog' && !element.has('open'));
  if (closed || (foreign ? tag.unshownInSvg : tag.unshown)) return { display: 'none' };
  if (foreign) return svgHintsOf(element);
  if (name === 'a') return element.has('href') ? LINK : undefined;
  if (name === 'font')
    return { colour: colourIn(element, 'color'), fontSize: element.has('size') ? NORMAL_FONT : undefined };
  if (name === 'button' || name === 'input') return { colour: null, fontSize: NORMAL_FONT };
  if (!tag.painted) return undefined;
  const background = colourIn(element, 'bgcolor');
  const backgroundImage = element.attribute('background') ? null : undefined;
  if (name === 'body') return { background, backgroundImage, colour: colourIn(element, 'text') };
  const plain = name === 'table' && quirks ? PLAIN_TABLE : undefined;
  return background !== undefined || backgroundImage !== undefined ? { ...plain, background, backgroundImage } : plain;
}

/** SVG takes properties as attributes. */
function svgHintsOf(element: Element): Style {
  const style = defaultStyle();
  const css = Object.entries(SVG_ATTRIBUTES).map(
    ([attribute, property]) => `${property}:${element.attribute(attribute) ?? ''}`,
  );
  apply(declarationsIn(css.join(';')), false, style);
  return style.width < 1 || style.height < 1 ? { ...style, display: 'none' } : style;
}

/** A browser makes some colour of any value here. */
function colourIn(element: Element, attribute: string): Colour | undefined {
  const value = element.attribute(attribute)?.trim().toLowerCase();
  return value ? (colourOf(/^[\da-f]{6}$/.test(value) ? `#${value}` : value) ?? null) : undefined;
}
