const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Hebrew and Arabic mail is full of these marks and embeddings. Unlike an override, they reverse no letters. */
const DIRECTION_HINTS = /[\u061c\u200e\u200f\u202a-\u202c]/g;
const ISOLATES = /[\u2066-\u2069]/g;

/** For text that is shown isolated from its neighbours: it keeps its hints of direction, and cannot end the isolation. */
export function printableInIsolation(text: string): string {
  return text
    .replace(/[\t\r\n]+/g, ' ')
    .replace(ISOLATES, '')
    .replace(CONTROLS, (control) => control.match(DIRECTION_HINTS)?.[0] ?? '\ufffd');
}

/** Makes text from mail or a server inert: one line, with no escape sequences or changes of direction. */
export function printable(text: string): string {
  return printableInIsolation(text).replace(DIRECTION_HINTS, '');
}

/** JSON that is as inert as `printable` text, yet parses back to the same value. */
export function inertJson(json: string): string {
  return json.replace(CONTROLS, (control) =>
    control === '\n' ? control : `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
