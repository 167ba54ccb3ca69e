const HIDDEN = '[hidden]';
const BASE64_WORD = /[A-Za-z0-9+/]{8,}={0,2}/g;
/** A service gains two tokens with each refresh, and the oldest expired long ago. */
const MAX_SECRETS = 5000;
/** A shorter secret is hidden only where it stands alone, or a password like "x" would garble every message. */
const MIN_LENGTH_INSIDE_WORDS = 6;

/** From least to most recently used. */
const secrets = new Set<string>();

/** Remembers a password or token, so that `redact` hides it. */
export function keepSecret(value: string): void {
  if (value === '') return;
  const quoted = JSON.stringify(value).slice(1, -1);
  const formField = new URLSearchParams({ _: value }).toString().slice(2);
  for (const form of [value, quoted, formField, Buffer.from(value).toString('base64')]) {
    secrets.delete(form);
    secrets.add(form);
  }
  for (const oldest of secrets) {
    if (secrets.size <= MAX_SECRETS) break;
    secrets.delete(oldest);
  }
}

/** Hides every kept secret in what a server or library said, also inside the base64 of a SASL exchange. */
export function redact(text: string): string {
  const longestFirst = [...secrets].sort((a, b) => b.length - a.length);
  const hide = (plain: string) => longestFirst.reduce(hideOne, plain);
  const withoutEncoded = text.replace(BASE64_WORD, (word) => {
    // Other characters may be stuck to the front, so try each alignment.
    const readings = [0, 1, 2, 3].map((skip) => Buffer.from(word.slice(skip), 'base64').toString());
    return readings.some(holdsSecret) ? HIDDEN : word;
  });
  return hide(withoutEncoded);
}

function holdsSecret(decoded: string): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: SASL PLAIN and XOAUTH2 part their fields with these.
  const fields = decoded.split(/[\0\x01]|Bearer /);
  return (
    fields.some((field) => secrets.has(field)) ||
    [...secrets].some((secret) => secret.length >= MIN_LENGTH_INSIDE_WORDS && decoded.includes(secret))
  );
}

function hideOne(text: string, secret: string): string {
  return text.replaceAll(secret, (_, at: number) => {
    const neighbours = text.charAt(at - 1) + text.charAt(at + secret.length);
    return secret.length < MIN_LENGTH_INSIDE_WORDS && /[\p{L}\p{N}]/u.test(neighbours) ? secret : HIDDEN;
  });
}
