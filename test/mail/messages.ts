/** A message from its header lines and body. Each character is one byte, so that any charset can be written. */
export function mail(fields, body = '') {
  return Buffer.from(`${fields.join('\r\n')}\r\n\r\n${body}`, 'latin1');
}

/** The UTF-8 bytes of a text, one character each. */
export function utf8(text) {
  return Buffer.from(text).toString('latin1');
}

export function base64(text) {
  return Buffer.from(text).toString('base64').replace(/.{76}/g, '$&\r\n');
}

/** A multipart/mixed message of parts that `mail` made. */
export function multipart(parts, boundary = 'edge') {
  const body = parts.map((part) => `--${boundary}\r\n${part.toString('latin1')}\r\n`).join('');
  return mail(
    ['Subject: Parts', `Content-Type: multipart/mixed; boundary="${boundary}"`],
    `${body}--${boundary}--\r\n`,
  );
}

export function nested(depth, text) {
  const levels = Array.from({ length: depth }, (_, n) => `Content-Type: multipart/mixed; boundary=b${n}\n\n--b${n}\n`);
  return Buffer.from(`Subject: Nested\n${levels.join('')}\n${text}\n`);
}

export function mbox(messages) {
  const stored = messages.map((raw) => raw.toString('latin1').replace(/^>*From /gm, '>$&'));
  return Buffer.from(stored.map((text) => `From - Mon Jan  4 09:30:00 2027\n${text}\n`).join(''), 'latin1');
}

const html = (markup) => mail(['Content-Type: text/html'], markup);

/** Messages made to exhaust a parser's time, stack or memory. */
export const HOSTILE = {
  'a megabyte of fields': () => mail(['Subject: Long', 'X-Filler: abcdefghi\r\n'.repeat(50_000)], 'Hello'),
  'a megabyte in one field': () => mail([`Subject: ${'=?utf-8?Q?a?= =?koi8-r?B?YQ==?=\r\n '.repeat(30_000)}`]),
  'repeated content fields': () => mail(['Content-Type: a/b\r\n'.repeat(4000)], 'Hello'),
  'endless parameters': () => mail([`Content-Type: text/plain${';a*1*="('.repeat(8000)}`], 'Hello'),
  'a field of blanks': () => mail([`Subject${' '.repeat(70_000)}`], 'Hello'),
  'a thousand nested parts': () => nested(1000, 'At the bottom'),
  'endless enclosed messages': () => Buffer.from('Content-Type: message/rfc822\n\n'.repeat(3000)),
  'endless empty parts': () => mail(['Content-Type: multipart/mixed; boundary=b'], '--b\n\n'.repeat(20_000)),
  'endless attachments': () => multipart(Array(3000).fill(mail(['Content-Type: a/b'], 'x')), 'b'),
  'nested groups in From': () => mail([`From: ${'a:'.repeat(2000)}`], 'Hello'),
  'nested comments in From': () => mail([`From: ${'(<"@'.repeat(1000)}`], 'Hello'),
  'an enormous From': () => mail([`From: ${'a@b, '.repeat(14_000)}`], 'Hello'),
  'nested groups in a part': () => multipart([mail([`To: ${'a:'.repeat(35_000)}`], 'Hello')]),
  'a long address in a part': () => multipart([mail([`To: ${'a.'.repeat(35_000)}@ @`], 'Hello')]),
  'open brackets in List-Id': () => mail([`List-Id: ${'<'.repeat(70_000)}`], 'Hello'),
  'deep HTML': () => html('<b>'.repeat(30_000)),
  'deep HTML with stray end tags': () => html('<b>'.repeat(12_000) + '</i>'.repeat(9000)),
  'HTML that never closes a tag': () => html('<a href="<!--&#'.repeat(6000)),
  'one line of blanks': () => mail(['Content-Transfer-Encoding: quoted-printable'], `${' '.repeat(70_000)}x`),
  'flowed blanks': () => mail(['Content-Type: text/plain; format=flowed; delsp=yes'], '> \n'.repeat(24_000)),
  'empty lines': () => mail(['Subject: Blank'], '\n'.repeat(100_000)),
};
