// The failure, with its remedy, that each error from a server or the network comes to.
import { advice, codeOf, Failure, type Fault, messageOf } from '../base/failure.ts';
import { printable } from '../base/printable.ts';
import { shellWord } from '../base/shell-word.ts';
import { HOUR, MINUTE } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import {
  blamesCredentials,
  detailsOf,
  isGarbled,
  isLost,
  isNotConnected,
  isRefusal,
  isThrottle,
  isTimeout,
  isUnavailable,
  quote,
  waitAskedIn,
} from './errors.ts';

const RETRY = { retry: true } as const;
const [HOST, PORT, TLS] = [{ key: 'host' }, { key: 'port' }, { key: 'tls' }];
const IMPLICIT_TLS = { key: 'tls', value: 'implicit' };
/** How long a busy server is left alone: if it names no time, and at the most. */
const BUSY_WAIT_MS = { usual: MINUTE, longest: HOUR };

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
  if (isGarbled(error)) {
    return { code: 'garbled', cause: `an answer from ${host} cannot be read (${quote(error)})`, remedy: [RETRY] };
  }
  if (!isLost(error)) return undefined;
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
  if (folder !== undefined && isRefusal(error) && !isNotConnected(error)) {
    return new FolderRefused(folder, error);
  }
  if (messageOf(error) === 'Unsupported authentication mechanism') {
    const remedy = advice`Check ${HOST}, or use a password`;
    return new Failure('permanent', { code: 'no-oauth', cause: `${account.host} does not offer OAuth`, remedy });
  }
  const fault = connectionFault(error, account);
  return fault ? new Failure('temporary', fault) : error;
}
