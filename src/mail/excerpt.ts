import { Parser } from 'htmlparser2';
import type { Excerpt } from '../filter/classifier.ts';
import type { Parts } from './decode.ts';

const HEADER_LENGTH = 4096;
const LINE_LENGTH = 256;
const TEXT_LENGTH = 12 * 1024;
const MARKUP_LENGTH = 3 * 1024;
const MOST_ATTACHMENTS = 20;

const UNSEEN = new Set(['script', 'style', 'title']);
const INLINE = new Set(['a', 'b', 'big', 'em', 'font', 'i', 'small', 'span', 'strong', 'sub', 'sup', 'u']);

export function excerptOf(parts: Parts): Excerpt {
  const sender = parts.sender.slice(0, LINE_LENGTH);
  return {
    sender,
    source: parts.listId.slice(0, LINE_LENGTH) || sender,
    subject: parts.subject.slice(0, LINE_LENGTH),
    header: parts.header.slice(0, HEADER_LENGTH),
    text: (parts.text.trim() || visibleText(parts.html)).slice(0, TEXT_LENGTH),
    markup: parts.html.slice(0, MARKUP_LENGTH),
    attachments: parts.attachments
      .slice(0, MOST_ATTACHMENTS)
      .map(({ name, type }) => `${name} ${type}`.trim().slice(0, LINE_LENGTH)),
  };
}

function visibleText(html: string): string {
  if (!html) return '';
  let text = '';
  let unseen = false;
  const atTag = (name: string, opens: boolean): void => {
    if (UNSEEN.has(name)) unseen = opens;
    if (!INLINE.has(name)) text += ' ';
  };
  new Parser({
    onopentagname: (name) => atTag(name, true),
    onclosetag: (name) => atTag(name, false),
    ontext: (piece) => {
      if (!unseen) text += piece;
    },
  }).end(html);
  return text.replace(/\s+/g, ' ').trim();
}
