const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Makes text from mail or a server inert: one line, with no escape sequences or changes of direction. */
export function printable(text: string): string {
  return text.replace(/[\t\r\n]+/g, ' ').replace(CONTROLS, '\ufffd');
}

/** JSON that is as inert as `printable` text, yet parses back to the same value. */
export function inertJson(json: string): string {
  return json.replace(CONTROLS, (control) =>
    control === '\n' ? control : `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
