import { advice, codeOf, Failure, type Fault, messageOf } from '../base/failure.ts';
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
  /** As text, the whole answer. It is all there is where imapflow takes a later command's refusal for the login's. */
  response?: unknown;
  /** The words of a BYE. */
  reason?: string;
  /** The milliseconds for which Outlook asks to be left alone. */
  throttleReset?: number;
}

const MAX_QUOTED = 200;
const RETRY = { retry: true } as const;
const [HOST, PORT, TLS] = [{ key: 'host' }, { key: 'port' }, { key: 'tls' }];
const IMPLICIT_TLS = { key: 'tls', value: 'implicit' };
const TIMEOUTS = ['ETIMEOUT', 'ETIMEDOUT', 'CONNECT_TIMEOUT', 'GREETING_TIMEOUT', 'UPGRADE_TIMEOUT'];
/** Response codes (RFC 5530, and Gmail's) and words by which a server says that it is busy. */
const BUSY_CODES = ['LIMIT', 'THROTTLED', 'OVERQUOTA', 'INUSE'];
const BUSY_WORDS = /throttl|too many|maximum number of connections|rate limit|bandwidth/i;
/** "Too many failed logins" is not a busy server: trying again soon would get the account locked. */
const REFUSED_WORDS =
  /(auth\w*|login|password) (fail|attempts)|(failed|invalid|wrong) (auth|login|password|credential)/i;
/** A server that could not check the password, or could not reach the mailbox afterwards, as Outlook often cannot. */
const UNAVAILABLE_WORDS = /not connected|unavailable|temporar|try again later|(server|system|internal) error/i;
const LOCKED_WORDS = /too many|lock|suspend|disabled|invalid|incorrect|wrong/i;
/** A server that objects to the way of logging in, and has not looked at the password. */
const WAY_REFUSED_WORDS = /mechanism|unsupported|not supported|\b(login|command|plain ?text)\b.* disabled/i;
/** The system's codes for a broken connection, and imapflow's. */
const LOST_CODES =
  /^(E[A-Z_]{3,12}|ERR_(STREAM|SOCKET|TLS)_.*|NoConnection|EConnectionClosed|StateLogout|ClosedAfter.*)$/;
const GARBLED_CODES = /^(ParserError.*|(Unexpected|Missing)Tag|InvalidResponse|\w+TooLarge|TooMany\w+|MAX_IMAP_.*)$/;
/** How long a busy server is left alone: if it names no time, and at the most. */
const BUSY_WAIT_MS = { usual: MINUTE, longest: HOUR };

function detailsOf(error: unknown): ImapError {
  return error instanceof Error ? (error as ImapError) : {};
}

function wordsOf(error: unknown): string {
  const { responseText, reason, response } = detailsOf(error);
  return String(responseText || reason || (typeof response === 'string' && response) || messageOf(error));
}

/** The server's own words, made safe to show. */
export function quote(error: unknown): string {
  return printable(redact(wordsOf(error))).slice(0, MAX_QUOTED);
}

/** The server will not let one folder be read. The connection is still good for the others. */
export class FolderRefused extends Failure {
  readonly folder: string;

  constructor(folder: string, error: unknown) {
    const remedy = advice`If this lasts, check the folder in your mail client, or add it to ${{ key: 'ignoreFolders' }}`;
    const cause = `the server does not let the folder ${printable(folder)} be read (${quote(error)})`;
    super('temporary', { code: 'folder-refused', cause, remedy });
    this.folder = folder;
  }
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

/** Whether another way of logging in may work, without counting as a second try of the password. */
export function refusesWayIn(error: unknown): boolean {
  const { authenticationFailed, responseStatus, serverResponseCode: code } = detailsOf(error);
  if (!authenticationFailed || code === 'AUTHENTICATIONFAILED' || isThrottle(error) || isUnavailable(error))
    return false;
  return responseStatus === 'BAD' || code === 'CANNOT' || WAY_REFUSED_WORDS.test(wordsOf(error));
}

function isUnavailable(error: unknown): boolean {
  const { serverResponseCode: code } = detailsOf(error);
  if (code === 'UNAVAILABLE' || code === 'SERVERBUG') return true;
  return (
    code !== 'AUTHENTICATIONFAILED' && UNAVAILABLE_WORDS.test(wordsOf(error)) && !LOCKED_WORDS.test(wordsOf(error))
  );
}

function blamesCredentials(error: unknown): boolean {
  const { authenticationFailed, serverResponseCode, responseText = '', reason = '' } = detailsOf(error);
  return (
    serverResponseCode === 'AUTHENTICATIONFAILED' || REFUSED_WORDS.test(authenticationFailed ? responseText : reason)
  );
}

function tlsFault(error: unknown, { host, port }: Account): Fault | undefined {
  const code = codeOf(error) ?? '';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    const cause = `the certificate of ${host} is for another name (${quote(error)})`;
    return { code: 'tls-name', cause, remedy: advice`Set ${HOST} to a name on the certificate` };
  }
  if (code === 'CERT_HAS_EXPIRED' || code === 'CERT_NOT_YET_VALID') {
    const cause = `the certificate of ${host} has expired or is not valid yet`;
    return { code: 'tls-expired', cause, remedy: "Check this machine's clock, or tell the server's administrator" };
  }
  if (/CERT|UNABLE_TO_VERIFY|INVALID_CA|INVALID_PURPOSE/.test(code)) {
    const remedy = advice`For a private one, set ${{ key: 'ca' }} to the file of its authority`;
    return { code: 'tls-untrusted', cause: `the certificate of ${host} is not trusted (${quote(error)})`, remedy };
  }
  if (code.startsWith('ERR_SSL') || code === 'EPROTO') {
    const remedy = advice`Port 993 usually takes ${IMPLICIT_TLS}, and 143 "starttls"`;
    return { code: 'tls-handshake', cause: `TLS with ${host}:${port} failed (${quote(error)})`, remedy };
  }
  if (detailsOf(error).tlsFailed && (code === '' || code === 'STARTTLS_INJECTION')) {
    const cause = `${host}:${port} did not start TLS with STARTTLS, so the password was not sent`;
    return { code: 'tls-not-started', cause, remedy: advice`Try ${IMPLICIT_TLS} on port 993` };
  }
  return undefined;
}

function loginFailure(error: unknown, { host, user, name, password }: Account): Failure {
  const { serverResponseCode } = detailsOf(error);
  if (isUnavailable(error)) {
    const cause = `${host} cannot check logins just now (${quote(error)})`;
    return new Failure('temporary', { code: 'unavailable', cause, remedy: [RETRY], retryAfter: BUSY_WAIT_MS.usual });
  }
  if (serverResponseCode === 'PRIVACYREQUIRED' || messageOf(error) === 'Login is disabled') {
    const cause = `${host} takes no password on this connection`;
    return new Failure('permanent', { code: 'tls-needed', cause, remedy: advice`Check ${TLS}, or sign in with OAuth` });
  }
  const [what, remedy] = password
    ? ['password', advice`Check ${{ key: 'user' }} and ${{ key: 'password' }}; many providers need an app password`]
    : ['sign-in', advice`Run ${{ command: `mailsweep login ${shellWord(name)}` }}`];
  const cause = `${host} refused the ${what} for ${user} (${quote(error)})`;
  return new Failure('login', { code: `${what}-refused`, cause, remedy });
}

function connectionFault(error: unknown, { host, port }: Account): Fault | undefined {
  const code = codeOf(error) ?? '';
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    return { code: 'no-host', cause: `cannot find ${host}`, remedy: advice`Check ${HOST} and this machine's network` };
  }
  if (code === 'ECONNREFUSED' || code === 'EHOSTUNREACH' || code === 'ENETUNREACH') {
    const remedy = advice`Check ${HOST} and ${PORT}, and that the server is up`;
    return { code: 'unreachable', cause: `cannot connect to ${host}:${port} (${code})`, remedy };
  }
  if (isTimeout(error)) {
    const remedy = advice`${RETRY}; if this lasts, check ${PORT} and ${TLS}, or raise ${{ key: 'timeoutSeconds' }}`;
    return { code: 'timeout', cause: `${host}:${port} did not answer in time`, remedy };
  }
  if (isRefusal(error))
    return { code: 'refused', cause: `${host} refused a command (${quote(error)})`, remedy: [RETRY] };
  if (GARBLED_CODES.test(code)) {
    return { code: 'garbled', cause: `an answer from ${host} cannot be read (${quote(error)})`, remedy: [RETRY] };
  }
  if (!LOST_CODES.test(code)) return undefined;
  return { code: 'connection-lost', cause: `the connection to ${host} was lost (${quote(error)})`, remedy: [RETRY] };
}

/**
 * Says what went wrong with a connection or a command, and what to do about it. A command's refusal is laid to the
 * `folder` that it was about. An error that is neither the server's nor the network's comes back as it is.
 */
export function failureOf(error: unknown, account: Account, folder?: string): unknown {
  if (error instanceof Failure) return error;
  const tls = tlsFault(error, account);
  if (tls) return new Failure('permanent', tls);
  if (blamesCredentials(error)) return loginFailure(error, account);
  if (isThrottle(error)) {
    const retryAfter = Math.min(waitAskedIn(error) ?? BUSY_WAIT_MS.usual, BUSY_WAIT_MS.longest);
    const cause = `${account.host} is limiting this account for now (${quote(error)})`;
    return new Failure('temporary', { code: 'throttled', cause, remedy: [RETRY], retryAfter });
  }
  if (detailsOf(error).authenticationFailed) return loginFailure(error, account);
  if (folder !== undefined && isRefusal(error) && !/not connected/i.test(wordsOf(error))) {
    return new FolderRefused(folder, error);
  }
  if (messageOf(error) === 'Unsupported authentication mechanism') {
    const remedy = advice`Check ${HOST}, or use a password`;
    return new Failure('permanent', { code: 'no-oauth', cause: `${account.host} does not offer OAuth`, remedy });
  }
  const fault = connectionFault(error, account);
  return fault ? new Failure('temporary', fault) : error;
}

/** For a command that imapflow says has failed, without saying why. */
export function unexplained(): Error {
  return Object.assign(new Error('it gave no reason'), { responseStatus: 'NO' });
}
