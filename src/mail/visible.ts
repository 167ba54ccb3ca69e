import { Tokenizer } from 'htmlparser2';

const UNSEEN = new Set(['script', 'style', 'title']);
const INLINE = new Set(['a', 'b', 'big', 'em', 'font', 'i', 'small', 'span', 'strong', 'sub', 'sup', 'u']);
const BLOCKS = new Set(['blockquote', 'br', 'div', 'h1', 'h2', 'h3', 'h4', 'hr', 'li', 'p', 'tr']);
const LINK_HOST = /^\s*https?:\/\/[^/?#\s]{1,80}/i;
/** Characters without a shape, which pad previews and break up words. */
export const INVISIBLE = /[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]|\u034f/g;
const ignore = (): void => {};

/**
 * What a reader sees of an HTML part, with the host of each link where it differs from the one before. The bare
 * tokenizer builds no tree, so its time is linear however the tags nest.
 */
export function visibleText(html: string): string {
  let text = '';
  let unseen = false;
  let link: string | undefined;
  let lastHost = '';
  const atTag = (start: number, end: number, opens: boolean): void => {
    const name = html.slice(start, end).toLowerCase();
    if (UNSEEN.has(name)) unseen = opens;
    // U+2029 marks a break until the line ends of the source, which mean nothing, are gone.
    if (!INLINE.has(name)) text += BLOCKS.has(name) ? '\u2029' : ' ';
  };
  const tokenizer = new Tokenizer(
    {},
    {
      onopentagname: (start, end) => atTag(start, end, true),
      onclosetag: (start, end) => atTag(start, end, false),
      ontext(start, end) {
        if (!unseen) text += html.slice(start, end);
      },
      ontextentity(codePoint) {
        if (!unseen) text += String.fromCodePoint(codePoint);
      },
      onattribname(start, end) {
        link = end - start === 4 && html.slice(start, end).toLowerCase() === 'href' ? '' : undefined;
      },
      onattribdata(start, end) {
        if (link === '') link = html.slice(start, end);
      },
      onattribend() {
        const host = link && LINK_HOST.exec(link)?.[0];
        if (!host || host === lastHost) return;
        text += ` ${host} `;
        lastHost = host;
      },
      onattribentity: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
      onselfclosingtag: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return text
    .replace(INVISIBLE, '')
    .replace(/[^\S\u2029]+/g, ' ')
    .replace(/ ?\u2029\s*/g, '\n')
    .trim();
}
