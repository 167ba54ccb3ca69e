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

export const html = (markup) => mail(['Content-Type: text/html'], markup);

/** Messages made to exhaust a parser's time, stack or memory. */
export const HOSTILE = {
  'a megabyte of fields': () => mail(['Subject: Long', 'X-Filler: abcdefghi\r\n'.repeat(50_000)], 'Hello'),
  'a megabyte in one field': () => mail([`Subject: ${'=?utf-8?Q?a?= =?koi8-r?B?YQ==?=\r\n '.repeat(30_000)}`]),
  'repeated content fields': () => mail(['Content-Type: a/b\r\n'.repeat(4000)], 'Hello'),
  'endless parameters': () => mail([`Content-Type: text/plain${';a*1*="('.repeat(8000)}`], 'Hello'),
  'a field of blanks': () => mail([`Subject${' '.repeat(500_000)}`], 'Hello'),
  'a thousand nested parts': () => nested(1000, 'At the bottom'),
  'endless enclosed messages': () => Buffer.from('Content-Type: message/rfc822\n\n'.repeat(3000)),
  'endless empty parts': () => mail(['Content-Type: multipart/mixed; boundary=b'], '--b\n\n'.repeat(20_000)),
  'endless attachments': () => multipart(Array(3000).fill(mail(['Content-Type: a/b'], 'x')), 'b'),
  'nested groups in From': () => mail([`From: ${'a:'.repeat(2000)}`], 'Hello'),
  'nested comments in From': () => mail([`From: ${'(<"@'.repeat(1000)}`], 'Hello'),
  'an enormous From': () => mail([`From: ${'a@b, '.repeat(14_000)}`], 'Hello'),
  'nested groups in a part': () => multipart([mail([`To: ${'a:'.repeat(250_000)}`], 'Hello')]),
  'a long address in a part': () => multipart([mail([`To: ${'a.'.repeat(250_000)}@ @`], 'Hello')]),
  'open brackets in List-Id': () => mail([`List-Id: ${'<'.repeat(500_000)}`], 'Hello'),
  'deep HTML': () => html('<b>'.repeat(30_000)),
  'deep HTML with stray end tags': () => html('<b>'.repeat(12_000) + '</i>'.repeat(9000)),
  'HTML that never closes a tag': () => html('<a href="<!--&#'.repeat(6000)),
  'deep tables': () => html('<table><td><p>'.repeat(20_000) + '</b></p></x>'.repeat(15_000)),
  'formatting that ends across blocks': () => html(`${'<b>'.repeat(40_000)}<p>${'</b>'.repeat(40_000)}`),
  'selectors that backtrack': () =>
    html(`<style>b:empty ${'b '.repeat(30)}{display:none}</style>${'<b>x'.repeat(50_000)}`),
  'rules for every element': () => html(`<style>${'*{color:red}'.repeat(20_000)}</style>${'<b>x'.repeat(50_000)}`),
  'a long rule for every element': () => html(`<style>*{${'top:0;'.repeat(40_000)}}</style>${'<b>x'.repeat(50_000)}`),
  'endless new tags': () => html(Array.from({ length: 60_000 }, (_, n) => `<x${n}>`).join('')),
  'a selector that counts siblings': () => html(`<style>:nth-child(2){top:0}</style>${'<i></i>'.repeat(60_000)}`),
  'a rule for a repeated class': () =>
    html(`<style>${'.a{top:0}'.repeat(20_000)}</style><b class="${'a '.repeat(99_000)}">`),
  'an element with endless attributes': () => html(`<details ${'a '.repeat(99_000)}>${'x<!>'.repeat(60_000)}`),
  'CSS that never closes': () => html(`<style>${'url(/*"\\{(['.repeat(40_000)}`),
  'a long selector list': () => html(`<style>${'[(:a,'.repeat(90_000)}{top:0}</style>`),
  'a sheet of blanks': () => html(`<style>a{;${' '.repeat(200_000)}x}${'a'.repeat(200_000)}</style>`),
  'endless variables': () => html(`<b style="${'--a:var(--a,'.repeat(40_000)}">x`),
  'a long link': () => html(`<a href="http:${'/'.repeat(200_000)}${'a'.repeat(200_000)}">x`),
  'a thousand nested alternatives': () => Buffer.from(String(nested(1400, 'Hi')).replaceAll('mixed', 'alternative')),
  'one line of blanks': () => mail(['Content-Transfer-Encoding: quoted-printable'], `${' '.repeat(500_000)}x`),
  'flowed blanks': () => mail(['Content-Type: text/plain; format=flowed; delsp=yes'], '> \n'.repeat(24_000)),
  'empty lines': () => mail(['Subject: Blank'], '\n'.repeat(100_000)),
};
