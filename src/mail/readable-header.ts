import libmime from 'libmime';

/** An excerpt's header as a person reads it: with encoded words and raw UTF-8 decoded, and still one field a line. */
export function readableHeader(header: string): string {
  return header.replace(/[^\n]+/g, (field) =>
    libmime.decodeWords(Buffer.from(field, 'latin1').toString()).replace(/[\r\n]/g, ' '),
  );
}
