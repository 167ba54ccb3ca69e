import { codeOf, Failure, messageOf } from '../base/failure.ts';
import { printable } from '../base/printable.ts';
import { redact } from '../base/secrets.ts';
import { shellWord } from '../base/shell-word.ts';
import { HOUR, MINUTE } from '../base/time.ts';
import type { Account } from '../config/account.ts';

/** What imapflow adds to its errors. */
interface ImapError {
  authenticationFailed?: boolean;
  tlsFailed?: boolean;
  responseStatus?: string;
  responseText?: string;
  serverResponseCode?: string;
  /** The words of a BYE. */
  reason?: string;
  /** The milliseconds for which Outlook asks to be left alone. */
  throttleReset?: number;
}

const MAX_QUOTED = 200;
const RETRY = 'The next sweep tries again';
const TIMEOUTS = ['ETIMEOUT', 'ETIMEDOUT', 'CONNECT_TIMEOUT', 'GREETING_TIMEOUT', 'UPGRADE_TIMEOUT'];
/** Response codes (RFC 5530, and Gmail's) and words by which a server says that it is busy. */
const BUSY_CODES = ['LIMIT', 'THROTTLED', 'OVERQUOTA', 'INUSE'];
const BUSY_WORDS = /throttl|too many|maximum number of connections|rate limit|bandwidth/i;
/** "Too many failed logins" is not a busy server: trying again soon would get the account locked. */
const REFUSED_WORDS =
  /(auth\w*|login|password) (fail|attempts)|(failed|invalid|wrong) (auth|login|password|credential)/i;
/** How long a busy server is left alone: if it names no time, and at the most. */
const BUSY_WAIT_MS = { usual: MINUTE, longest: HOUR };

function detailsOf(error: unknown): ImapError {
  return error instanceof Error ? (error as ImapError) : {};
}

/** The server's own words, made safe to show. */
export function quote(error: unknown): string {
  const { responseText, reason } = detailsOf(error);
  return printable(redact(String(responseText || reason || messageOf(error)))).slice(0, MAX_QUOTED);
}

export function isRefusal(error: unknown): boolean {
  return detailsOf(error).responseStatus !== undefined;
}

export function isTimeout(error: unknown): boolean {
  return TIMEOUTS.includes(codeOf(error) ?? '');
}

export function isThrottle(error: unknown): boolean {
  const { serverResponseCode: code = '', responseText, reason = '' } = detailsOf(error);
  return codeOf(error) === 'ETHROTTLE' || BUSY_CODES.includes(code) || BUSY_WORDS.test(responseText ?? reason);
}

/** The milliseconds for which the server has asked to be left alone, if it has. */
export function waitAskedIn(error: unknown): number | undefined {
  return detailsOf(error).throttleReset;
}

function blamesCredentials(error: unknown): boolean {
  const { authenticationFailed, serverResponseCode, responseText = '', reason = '' } = detailsOf(error);
  return (
    serverResponseCode === 'AUTHENTICATIONFAILED' || REFUSED_WORDS.test(authenticationFailed ? responseText : reason)
  );
}

function tlsProblem(error: unknown, { host, port }: Account): string | undefined {
  const code = codeOf(error) ?? '';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    return `the certificate of ${host} is for another name (${quote(error)}). Set "host" to a name on the certificate`;
  }
  if (code === 'CERT_HAS_EXPIRED' || code === 'CERT_NOT_YET_VALID') {
    return `the certificate of ${host} has expired or is not valid yet. Check this machine's clock, or tell the server's administrator`;
  }
  if (/CERT|UNABLE_TO_VERIFY|INVALID_CA|INVALID_PURPOSE/.test(code)) {
    return `the certificate of ${host} is not trusted (${quote(error)}). For a private one, set "ca" to the file of its authority`;
  }
  if (code.startsWith('ERR_SSL') || code === 'EPROTO') {
    return `TLS with ${host}:${port} failed (${quote(error)}). Port 993 usually takes "tls": "implicit", and 143 "starttls"`;
  }
  if (detailsOf(error).tlsFailed && (code === '' || code === 'STARTTLS_INJECTION')) {
    return `${host}:${port} did not start TLS with STARTTLS, so the password was not sent. Try "tls": "implicit" on port 993`;
  }
  return undefined;
}

function loginFailure(error: unknown, { host, user, name, password }: Account): Failure {
  const { serverResponseCode } = detailsOf(error);
  if (serverResponseCode === 'UNAVAILABLE' || serverResponseCode === 'SERVERBUG') {
    const words = `${host} cannot check logins just now (${quote(error)}). ${RETRY}`;
    return new Failure('temporary', words, BUSY_WAIT_MS.usual);
  }
  if (serverResponseCode === 'PRIVACYREQUIRED' || messageOf(error) === 'Login is disabled') {
    return new Failure('permanent', `${host} takes no password on this connection. Check "tls", or sign in with OAuth`);
  }
  const [what, remedy] = password
    ? ['password', 'Check "user" and "password"; many providers need an app password']
    : ['sign-in', `Run "mailsweep login ${shellWord(name)}"`];
  return new Failure('login', `${host} refused the ${what} for ${user} (${quote(error)}). ${remedy}`);
}

/** Says what went wrong with a connection or a command, and what to do about it. */
export function failureOf(error: unknown, account: Account): Failure {
  if (error instanceof Failure) return error;
  const { host, port } = account;
  const code = codeOf(error);
  const tls = tlsProblem(error, account);
  if (tls) return new Failure('permanent', tls);
  if (blamesCredentials(error)) return loginFailure(error, account);
  if (isThrottle(error)) {
    const wait = Math.min(waitAskedIn(error) ?? BUSY_WAIT_MS.usual, BUSY_WAIT_MS.longest);
    return new Failure('temporary', `${host} is limiting this account for now (${quote(error)}). ${RETRY}`, wait);
  }
  if (detailsOf(error).authenticationFailed) return loginFailure(error, account);

  let words = `the connection to ${host} was lost (${quote(error)}). ${RETRY}`;
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    words = `cannot find ${host}. Check "host" and this machine's network`;
  } else if (code === 'ECONNREFUSED' || code === 'EHOSTUNREACH' || code === 'ENETUNREACH') {
    words = `cannot connect to ${host}:${port} (${code}). Check "host" and "port", and that the server is up`;
  } else if (isTimeout(error)) {
    words = `${host}:${port} did not answer in time. ${RETRY}; if this lasts, check "port" and "tls", or raise "timeoutSeconds"`;
  } else if (isRefusal(error)) {
    words = `${host} refused a command (${quote(error)}). ${RETRY}`;
  }
  return new Failure('temporary', words);
}
