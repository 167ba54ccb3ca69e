import type { Content } from './content.ts';
import { INVISIBLE, LITTLE_TEXT, type Link, type Visible, visibleOf } from './html/visible.ts';

/** How the body of a message is made. Lengths are in characters, of the part that was read. */
export interface Makeup {
  html: boolean;
  /** It has a plain part, whether or not HTML is shown in its place. */
  plain: boolean;
  /** Of the text that the HTML shows. */
  visibleLength: number;
  /** Of the text in the HTML that a reader cannot see. */
  hiddenLength: number;
  /** Images that are shown. */
  images: number;
  /** What those images give as their `alt` text. */
  altText: string;
  /** The scheme and host of the links that a reader sees, such as `https://example.org`, commonest first. */
  links: { origin: string; count: number }[];
  /** Of all links, also those whose host found no room in `links`. */
  linkCount: number;
  /** Links whose text is the address of another host. */
  misleadingLinks: { shown: string; host: string }[];
  /** There is a plain part beside the HTML, and it says something else. */
  plainDiffers: boolean;
  /** The text goes on past what is kept. */
  cutShort: boolean;
  /** So much else comes before the text that a limit of reading was reached first. */
  padded: boolean;
}

const TEXT_BYTES = 5000;
const ALT_LENGTH = 300;
const MAX_LINK_HOSTS = 12;
const MAX_MISLEADING = 3;
/** Plain text says what the HTML says if it has this share of the longer words in the HTML's opening. */
const TWIN = { share: 0.5, opening: 1500, searched: 30_000, word: /\p{L}{4,}/gu };
/** The end of a tracking link is noise that no compression shrinks. A run of blanks is only layout. */
const OVERLONG = /(:\/\/[!-~]{48})[!-~]+|([\s\u2800]{8})[\s\u2800]+/g;
const PICTURE = /<img|<svg|url\(|background=/i;
const PLAIN_LINK = /https?:\/\/[\w.-]{0,79}\w/gi;
const SHOWN_HOST = /^(?:https?:\/\/|(?=www\.))([a-z\d-]+(?:\.[a-z\d-]+)+)(?:[/?#:]\S*)?$/i;

/** What a reader sees of a body, and how it is made. `limited` says that reading stopped in the middle of it. */
export function bodyOf(content: Content, limited: boolean): { text: string; makeup: Makeup } {
  const { parts, plainDiffers } = shownOf(content, limited);
  const pages = parts.filter((part) => typeof part !== 'string');
  const plains = parts.filter((part) => typeof part === 'string');
  const texts = parts.map((part) => (typeof part === 'string' ? part : part.text)).filter(Boolean);
  const text = startsOf(texts);
  const full = text.length < texts.reduce((sum, { length }) => sum + length + 1, -1);
  const links = pages.flatMap((page) => page.links);
  const origins = [...links.map(({ origin }) => origin), ...plains.flatMap((plain) => plain.match(PLAIN_LINK) ?? [])];
  const images = pages.flatMap((page) => page.images);
  const makeup: Makeup = {
    html: pages.length > 0,
    plain: plains.length > 0 || content.texts.alternative !== '',
    visibleLength: pages.reduce((sum, page) => sum + page.length, 0),
    hiddenLength: pages.reduce((sum, page) => sum + page.hiddenLength, 0),
    images: images.length,
    altText: [...new Set(images)].join(' ').replace(/\s+/g, ' ').trim().slice(0, ALT_LENGTH),
    links: commonest(origins),
    linkCount: origins.length,
    misleadingLinks: links.flatMap(misleading).slice(0, MAX_MISLEADING),
    plainDiffers,
    cutShort: full || limited,
    padded:
      content.failed || pages.some((page) => page.overworked) || (limited && (!full || content.endsInAlternative)),
  };
  return { text, makeup };
}

/** Each part that a reader sees, in order: what HTML shows, or plain text. */
function shownOf(
  { texts, enclosed }: Content,
  limited: boolean,
): { parts: (Visible | string)[]; plainDiffers: boolean } {
  const parts = texts.shown.map(({ source, html }) => (html ? visibleOf(source) : tidy(source)));
  const pages = parts.filter((part) => typeof part !== 'string');
  const visible = pages.map((page) => page.text).join('\n');
  const plainDiffers = pages.length > 0 && /\S/.test(texts.alternative) && !repeats(texts.alternative, visible);
  const blank =
    !limited &&
    pages.every((page) => page.length + page.hiddenLength === 0) &&
    !texts.shown.some(({ source, html }) => html && PICTURE.test(source));
  if (blank && texts.alternative) parts.push(tidy(texts.alternative));
  else if (texts.rival && plainDiffers)
    parts.push(tidy(texts.alternative).slice(0, Math.max(visible.length, LITTLE_TEXT)));
  const onlyCovers = parts.reduce((sum, { length }) => sum + length, 0) < LITTLE_TEXT;
  if (enclosed && (enclosed.inline || onlyCovers)) parts.push(...shownOf(enclosed.content, limited).parts);
  return { parts, plainDiffers };
}

function tidy(plain: string): string {
  return plain.replace(INVISIBLE, '').replace(OVERLONG, '$1$2').trim();
}

function repeats(plain: string, visible: string): boolean {
  const said = plain.slice(0, TWIN.searched);
  const words = [...new Set(visible.slice(0, TWIN.opening).replace(PLAIN_LINK, '').match(TWIN.word))];
  let wanted = TWIN.share * words.length;
  // Plain text has headings in capitals.
  return (
    wanted === 0 || words.some((word) => (said.includes(word) || said.includes(word.toUpperCase())) && --wanted <= 0)
  );
}

function commonest(origins: string[]): Makeup['links'] {
  const counts = new Map<string, number>();
  for (const origin of origins.map((link) => link.toLowerCase())) counts.set(origin, (counts.get(origin) ?? 0) + 1);
  return Array.from(counts, ([origin, count]) => ({ origin, count }))
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_LINK_HOSTS);
}

function misleading({ origin, text }: Link): Makeup['misleadingLinks'] {
  const shown = SHOWN_HOST.exec(text.trim().slice(0, 120))?.[1]?.toLowerCase();
  const host = origin.slice(origin.indexOf('//') + 2);
  return shown && shown.replace(/^www\./, '') !== host.replace(/^www\./, '') ? [{ shown, host }] : [];
}

const room = new Uint8Array(TEXT_BYTES);
const encoder = new TextEncoder();

/**
 * The parts share the room, so that none can push out another. It is counted in bytes, since a script with few
 * characters to a word has more bytes to each.
 */
function startsOf(texts: string[]): string {
  const starts = [...texts];
  let left = TEXT_BYTES;
  const shortestFirst = [...texts.entries()].sort(([, a], [, b]) => a.length - b.length);
  for (const [done, [index, text]] of shortestFirst.entries()) {
    const { read, written } = encoder.encodeInto(text, room.subarray(0, left / (texts.length - done)));
    starts[index] = text.slice(0, read);
    left -= written;
  }
  return starts.join('\n');
}
