import { decodeHTML } from 'entities';
import { isLegible, isShown, type Looks, looksOf, PAGE_LOOKS } from './look.ts';
import { Sheet } from './sheet.ts';
import { attributeOf, BLOCKS, type Element, names, RAW_TEXT, treeOf } from './tree.ts';

/** What a reader sees of an HTML part. */
export interface Visible {
  /** With the scheme and host of each link, where they differ from those of the link before. */
  text: string;
  /** In characters, without those hosts. */
  length: number;
  hiddenLength: number;
  /** The `alt` text of each image, which may be empty. */
  images: string[];
  /** The scheme and host of each link to the web, and its text. */
  links: { origin: string; text: string }[];
  /** Its styles were too costly to apply. */
  overworked: boolean;
}

/** Characters without a shape, which pad previews and break up words. */
export const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const BLANKS = /[\s\u2800]+/g;
const BLANK = /^[ \t\r\n]*$/;
/** A browser takes what stands before an `@` for a login, and not for the host. */
const LINK = /^\s*(https?:)[/\\]*(?:[^/\\?#]*@)?([^/\\?#\s]{1,80})/i;
const CELLS = names('td th option button text');
/** Stands for a line break until the line ends of the source, which mean nothing, are gone. */
const BREAK = '\u2029';
/** With less text than this, a page is made of what only some mail programs show. */
const LITTLE_TEXT = 80;

interface Visit {
  element: Element;
  looks: Looks;
  next: number;
  /** What sets it apart from the text around it. */
  gap: string;
  /** It shows only its summary. */
  folded: boolean;
  /** The link that it is in. */
  link: Visible['links'][number] | undefined;
}

export function visibleOf(html: string): Visible {
  const { root, elements } = treeOf(html);
  const sheet = new Sheet(elements, html.length);
  const sure = read(root, sheet, false);
  return sure.length < LITTLE_TEXT && /<noscript/i.test(html) ? read(root, sheet, true) : sure;
}

/** Without recursion, as elements can nest to any depth. */
function read(root: Element, sheet: Sheet, withNoscript: boolean): Visible {
  const seen: Visible = { text: '', length: 0, hiddenLength: 0, images: [], links: [], overworked: false };
  const path: Visit[] = [
    { element: root, looks: looksOf(root, PAGE_LOOKS, sheet), next: 0, gap: '', folded: false, link: undefined },
  ];

  /** A link counts once something in it is seen. */
  const show = ({ link }: Visit, text: string): void => {
    if (link && link !== seen.links.at(-1)) {
      if (link.origin !== seen.links.at(-1)?.origin) seen.text += ` ${link.origin} `;
      seen.links.push(link);
    }
    if (link) link.text += text;
    seen.text += text;
  };
  const write = (visit: Visit, written: string): void => {
    const text = written.replace(INVISIBLE, '').replace(BLANKS, ' ');
    const { length } = text.trim();
    const legible = visit.looks.some(isLegible) && !visit.folded;
    if (!legible) seen.hiddenLength += length;
    else if (length === 0) seen.text += text;
    else {
      seen.length += length;
      show(visit, text);
    }
  };

  for (let visit = path.at(-1); visit; visit = path.at(-1)) {
    const child = visit.element.children[visit.next++];
    if (child === undefined) {
      seen.text += visit.gap;
      path.pop();
    } else if (typeof child === 'string') {
      if (!BLANK.test(child)) write(visit, child.includes('&') ? decodeHTML(child) : child);
      else if (visit.looks.some(isShown)) seen.text += ' ';
    } else if (!RAW_TEXT.has(child.name)) {
      const { name } = child;
      const unshown =
        name === 'template' || (name === 'noscript' && !withNoscript) || (visit.folded && name !== 'summary');
      const looks = unshown ? GONE : looksOf(child, visit.looks, sheet);
      const inner = {
        element: child,
        looks,
        next: 0,
        gap: gapOf(child, looks),
        folded: isFolded(child),
        link: linkOf(child) ?? visit.link,
      };
      seen.text += inner.gap;
      path.push(inner);
      if (name === 'input' && attributeOf(child, 'type') !== 'hidden') write(inner, attributeOf(child, 'value') ?? '');
      if (name === 'area' && looks.some(isShown)) show(inner, ' ');
      if (name !== 'img' || !looks.some(isShown) || isPixel(child)) continue;
      seen.images.push(attributeOf(child, 'alt') ?? '');
      show(inner, ' ');
    }
  }
  const text = seen.text.replace(/[ \u2029]{2,}|\u2029/g, (gap) => (gap.includes(BREAK) ? '\n' : ' ')).trim();
  return { ...seen, text, overworked: sheet.overworked };
}

const GONE = PAGE_LOOKS.map((look) => ({ ...look, gone: true }));

function isFolded(element: Element): boolean {
  return element.name === 'details' && attributeOf(element, 'open') === undefined;
}

/** An image that only tells the sender that the message was opened. */
function isPixel(image: Element): boolean {
  return ['width', 'height'].some((side) => /^[01](?:px)?$/.test(attributeOf(image, side) ?? ''));
}

function gapOf({ name }: Element, looks: Looks): string {
  const look = looks.find(({ gone }) => !gone);
  if (!look || look.display === 'inline') return '';
  if (CELLS.has(name) || /^inline|^table-cell/.test(look.display ?? '')) return ' ';
  return name === 'br' || BLOCKS.has(name) || look.display ? BREAK : '';
}

function linkOf(element: Element): Visit['link'] {
  const [, scheme, host] =
    ((element.name === 'a' || element.name === 'area') && LINK.exec(attributeOf(element, 'href') ?? '')) || [];
  return host ? { origin: `${scheme}//${host}`.toLowerCase(), text: '' } : undefined;
}
