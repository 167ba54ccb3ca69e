import { decodeHTML } from 'entities/decode';
import { looksOf } from './cascade.ts';
import type { Element } from './element.ts';
import { isLegible, isShown, type Look, PAGE_LOOK } from './look.ts';
import { Sheet } from './sheet.ts';
import { elementsOf } from './tree.ts';

export interface Link {
  /** Its scheme and host. */
  origin: string;
  text: string;
}

/** What a reader sees of an HTML part. */
export interface Visible {
  /** With the origin of each link, where it differs from that of the link before. */
  text: string;
  /** In characters, without those origins. */
  length: number;
  hiddenLength: number;
  /** The `alt` text of each image, which may be empty. */
  images: string[];
  links: Link[];
  /** Its styles were too costly to apply. */
  overworked: boolean;
}

/** With less text than this, a message is only a cover for something else. */
export const LITTLE_TEXT = 80;
/** Characters without a shape, which pad previews and break up words. */
export const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const ODD_CHARACTER = /[^\0-\x9f]/;
const BLANKS = /[\s\u2800]{2,}|[^\S ]|\u2800/g;
/** A browser takes what stands before an `@` for a login, and not for the host. */
const LINK = /^\s*(https?:)[/\\]*(?:[^/\\?#]*@)?([^/\\?#\s]{1,80})/i;
const ROOM_FOR_HOSTS = 600;
const GONE = [{ ...PAGE_LOOK, gone: true }];

type Gap = '' | ' ' | '\n';

/** An element that is being read. */
interface Visit {
  element: Element;
  looks: Look[];
  next: number;
  /** What sets it apart from the text around it. */
  gap: Gap;
  /** It shows only its summary. */
  folded: boolean;
  /** The link that it is in. */
  link: Link | undefined;
}

export function visibleOf(html: string): Visible {
  const elements = elementsOf(html);
  const sheet = new Sheet(elements, html);
  const sure = new Reading(sheet, false).of(elements[0] as Element);
  // Only some mail programs show it, so it counts only where there is little else.
  const needsNoscript = sure.length < LITTLE_TEXT && elements.some(({ tag }) => tag.name === 'noscript');
  return needsNoscript ? new Reading(sheet, true).of(elements[0] as Element) : sure;
}

class Reading {
  readonly #seen: Visible = { text: '', length: 0, hiddenLength: 0, images: [], links: [], overworked: false };
  readonly #sheet: Sheet;
  readonly #withNoscript: boolean;
  /** What comes before the next text. */
  #gap: Gap = '\n';
  #firstLine = true;

  constructor(sheet: Sheet, withNoscript: boolean) {
    this.#sheet = sheet;
    this.#withNoscript = withNoscript;
  }

  /** Without recursion, as elements can nest to any depth. */
  of(root: Element): Visible {
    const path: Visit[] = [];
    let visit: Visit | undefined = this.#enter(root, undefined);
    while (visit) {
      const { children }: Element = visit.element;
      const child: Element | string | undefined = visit.next < children.length ? children[visit.next++] : undefined;
      if (child === undefined) {
        this.#space(visit.gap);
        visit = path.pop();
      } else if (typeof child === 'string') {
        if (child !== ' ') this.#write(visit, child.includes('&') ? decodeHTML(child) : child);
        else if (this.#gap === '' && visit.looks.some(isShown)) this.#space(' ');
      } else if (!child.tag.rawText && (child.filled || this.#gap !== '\n' || child.tag.name === 'br')) {
        path.push(visit);
        visit = this.#enter(child, visit);
      }
    }
    return { ...this.#seen, text: this.#seen.text.trimStart(), overworked: this.#sheet.overworked };
  }

  #enter(element: Element, outer: Visit | undefined): Visit {
    const { name } = element.tag;
    const unshown =
      name === 'template' || (name === 'noscript' && !this.#withNoscript) || (outer?.folded && name !== 'summary');
    const looks = unshown ? GONE : looksOf(element, outer?.looks ?? [PAGE_LOOK], this.#sheet);
    const folded = name === 'details' && !element.has('open');
    const link = name === 'a' || name === 'area' ? linkOf(element) : outer?.link;
    const visit = { element, looks, next: 0, gap: gapOf(element, looks), folded, link };
    this.#space(visit.gap);
    if (visit.gap !== '') this.#firstLine = name !== 'br';
    if (name === 'input' && element.attribute('type') !== 'hidden')
      this.#write(visit, element.attribute('value') ?? '');
    if ((name === 'area' || (name === 'img' && !isPixel(element))) && looks.some(isShown)) {
      if (name === 'img') this.#seen.images.push(element.attribute('alt') ?? '');
      this.#follow(link);
      this.#space(' ');
    }
    return visit;
  }

  #write({ looks, folded, link }: Visit, written: string): void {
    const spaced = (ODD_CHARACTER.test(written) ? written.replace(INVISIBLE, '') : written).replace(BLANKS, ' ');
    const text = spaced.trim();
    if (folded || !looks.some((look) => isLegible(look, this.#firstLine))) {
      this.#seen.hiddenLength += text.length;
      return;
    }
    if (spaced.startsWith(' ')) this.#space(' ');
    if (text === '') return;
    this.#follow(link);
    if (link) link.text += spaced;
    this.#seen.length += text.length;
    this.#append(text, spaced.endsWith(' ') ? ' ' : '');
  }

  /** A link counts once something in it is seen. */
  #follow(link: Link | undefined): void {
    const last = this.#seen.links.at(-1);
    if (!link || link === last) return;
    this.#seen.links.push(link);
    // Hosts must not crowd out the words.
    const crowded = this.#seen.text.length > 2 * this.#seen.length + ROOM_FOR_HOSTS;
    if (link.origin === last?.origin || crowded) return;
    this.#space(' ');
    this.#append(link.origin, ' ');
  }

  #append(text: string, gap: Gap): void {
    this.#seen.text += this.#gap + text;
    this.#gap = gap;
  }

  #space(gap: Gap): void {
    if (gap !== '' && this.#gap !== '\n') this.#gap = gap;
  }
}

/** An image that only tells the sender that the message was opened. */
function isPixel(image: Element): boolean {
  return /^[01](?:px)?$/.test(image.attribute('width') ?? '') || /^[01](?:px)?$/.test(image.attribute('height') ?? '');
}

function gapOf({ tag }: Element, looks: Look[]): Gap {
  const look = looks.find(({ gone, boxed }) => !gone && !boxed);
  if (!look || look.display === 'inline') return '';
  if (tag.cell || look.display.startsWith('inline') || look.display === 'table-cell') return ' ';
  return tag.block || look.display || tag.name === 'br' ? '\n' : '';
}

function linkOf(element: Element): Link | undefined {
  const [, scheme, host] = LINK.exec(element.attribute('href') ?? '') ?? [];
  return host ? { origin: `${scheme}//${host}`.toLowerCase(), text: '' } : undefined;
}
