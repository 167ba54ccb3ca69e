import { createHmac } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { secureHeaders } from 'hono/secure-headers';
import { timingSafeEqual } from 'hono/utils/buffer';
import { DAY, SECOND } from '../base/time.ts';
import { isLoopback } from '../config/loopback.ts';
import { readToken } from '../store/page-access.ts';
import type { StateDir } from '../store/state-dir.ts';
import { lockedPage } from './pages/layout.ts';

const COOKIE = 'mailsweep';
/** From the last visit. */
const COOKIE_LIFE_MS = 365 * DAY;

export interface Access {
  /** Holds the tokens. They are read for each request, so that a new one ends the old at once. */
  dir: StateDir;
  /** Where a browser finds the page, if not at the address that it listens on. Its path ends in a slash. */
  url?: URL;
}

export const isBehindProxy = (url: URL | undefined): boolean => url?.protocol === 'https:';

export const strictHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    styleSrc: ["'self'"],
    scriptSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    formAction: ["'self'"],
    baseUri: ["'none'"],
    frameAncestors: ["'none'"],
  },
  // Under no-referrer, a form would send "Origin: null".
  referrerPolicy: 'same-origin',
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
});

/**
 * Turns away other sites, also one whose name points at this machine. Any port will do in `Host`, for the sake of
 * tunnels and proxies. Some proxies put the loopback address that they call there, and leave `Origin` as it was.
 */
export function ownOriginOnly({ url }: Access): MiddlewareHandler {
  return async (c, next) => {
    c.header('Cache-Control', 'no-store');
    const host = c.req.header('host')?.toLowerCase() ?? '';
    const name = host.replace(/:\d+$/, '');
    if (!isLoopback(name) && name !== url?.hostname) {
      const why = url ? 'the Host header is not that of --url' : 'use 127.0.0.1 or localhost';
      return c.text(`Refused: ${why}.\n`, 403);
    }
    const origin = c.req.header('origin');
    const allowed =
      origin === undefined
        ? c.req.method === 'GET' || c.req.method === 'HEAD'
        : origin === url?.origin || (isLoopback(name) && origin === `http://${host}`);
    return allowed ? next() : c.text('Refused: the request did not come from the review page.\n', 403);
  };
}

/** A browser sends a cookie to every port of a host, so ours is tied to a folder that no other server can guess. */
const folderOf = (token: string): string =>
  createHmac('sha256', token).update('folder').digest('base64url').slice(0, 16);

/** Trades the token in the link for a cookie, and lets nothing else by without that cookie. */
export function tokenHoldersOnly({ dir, url }: Access): MiddlewareHandler {
  return async (c, next) => {
    const token = await readToken(dir, 'token');
    const offered = c.req.query('token');
    if (!token || !(await timingSafeEqual(token, offered ?? getCookie(c, COOKIE) ?? ''))) {
      return c.html(lockedPage(), 403);
    }
    const folder = folderOf(token);
    const home = `${url?.pathname ?? '/'}${folder}/`;
    // Strict would lock out a link that is clicked in a digest, or in a terminal inside a web page.
    setCookie(c, COOKIE, token, {
      path: home,
      httpOnly: true,
      secure: isBehindProxy(url),
      sameSite: 'Lax',
      maxAge: COOKIE_LIFE_MS / SECOND,
    });
    return offered === undefined && c.req.path.startsWith(`/${folder}/`) ? next() : c.redirect(home, 303);
  };
}

/** Behind a proxy, other machines can ask for the metrics. Their token opens nothing else. */
export function monitorsOnly({ dir, url }: Access): MiddlewareHandler {
  return async (c, next) => {
    if (!isBehindProxy(url)) return next();
    const token = await readToken(dir, 'metrics-token');
    const offered = /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? '';
    if (token && (await timingSafeEqual(token, offered))) return next();
    return c.text('Send the metrics token, as "Authorization: Bearer TOKEN".\n', 401, { 'WWW-Authenticate': 'Bearer' });
  };
}
