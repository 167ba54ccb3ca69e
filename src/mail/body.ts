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
const PLAIN_LINK = /https?:\/\/[\w.-]{0,79}\w/gi;
const SHOWN_HOST = /^(?:https?:\/\/|(?=www\.))([a-z\d-]+(?:\.[a-z\d-]+)+)(?:[/?#:]\S*)?$/i;

/** What a reader sees of a body, and how it is made. `limited` says that reading stopped in the middle of it. */
export function bodyOf(content: Content, limited: boolean): { text: string; makeup: Makeup } {
  const { text: whole, pages, plains, plainDiffers } = shownOf(content);
  const text = startOf(whole);
  const full = text.length < whole.length;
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

/** The HTML comes first: plain text beside it is most often a list's footer, or a spammer's decoy. */
function shownOf({ texts, enclosed }: Content): {
  text: string;
  pages: Visible[];
  plains: string[];
  plainDiffers: boolean;
} {
  const pages = texts.html.map(visibleOf);
  const plains = [...texts.plain];
  const visible = pages.map((page) => page.text).join('\n');
  const plainDiffers = pages.length > 0 && /\S/.test(texts.alternative) && !repeats(texts.alternative, visible);
  if (pages.every((page) => page.length + page.images.length === 0) && !pages.some((page) => page.hiddenLength)) {
    if (texts.alternative) plains.push(texts.alternative);
  } else if (texts.rival && plainDiffers) {
    plains.push(tidy(texts.alternative).slice(0, Math.max(visible.length, LITTLE_TEXT)));
  }
  let text = [visible, ...plains.map(tidy)].join('\n').trim();
  if (enclosed && (enclosed.inline || text.length < LITTLE_TEXT)) {
    const inner = shownOf(enclosed.content);
    text = `${text}\n${inner.text}`.trim();
    return { text, pages: [...pages, ...inner.pages], plains: [...plains, ...inner.plains], plainDiffers };
  }
  return { text, pages, plains, plainDiffers };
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

/** Bounded in bytes, since a script with few characters to a word has more bytes to each. */
function startOf(text: string): string {
  return text.slice(0, encoder.encodeInto(text, room).read);
}
