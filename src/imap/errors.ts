// What an error from imapflow means. Servers seldom send the response codes of RFC 5530, so their words count too.
import { codeOf, messageOf } from '../base/failure.ts';
import { printable } from '../base/printable.ts';
import { redact } from '../base/secrets.ts';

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

export function detailsOf(error: unknown): ImapError {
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
  if (!authenticationFailed || isThrottle(error) || isUnavailable(error)) return false;
  if (blamesCredentials(error) || /password|credential/i.test(wordsOf(error))) return false;
  return responseStatus === 'BAD' || code === 'CANNOT' || WAY_REFUSED_WORDS.test(wordsOf(error));
}

export function isUnavailable(error: unknown): boolean {
  const { serverResponseCode: code } = detailsOf(error);
  if (code === 'UNAVAILABLE' || code === 'SERVERBUG') return true;
  return (
    code !== 'AUTHENTICATIONFAILED' && UNAVAILABLE_WORDS.test(wordsOf(error)) && !LOCKED_WORDS.test(wordsOf(error))
  );
}

export function blamesCredentials(error: unknown): boolean {
  const { authenticationFailed, serverResponseCode, responseText = '', reason = '' } = detailsOf(error);
  return (
    serverResponseCode === 'AUTHENTICATIONFAILED' || REFUSED_WORDS.test(authenticationFailed ? responseText : reason)
  );
}

export function isLost(error: unknown): boolean {
  return LOST_CODES.test(codeOf(error) ?? '');
}

export function isGarbled(error: unknown): boolean {
  return GARBLED_CODES.test(codeOf(error) ?? '');
}

/** Outlook gives this answer to any command, whichever folder it is about. */
export function isNotConnected(error: unknown): boolean {
  return /not connected/i.test(wordsOf(error));
}

/** For a command that imapflow says has failed, without saying why. */
export function unexplained(): Error {
  return Object.assign(new Error('it gave no reason'), { responseStatus: 'NO' });
}
