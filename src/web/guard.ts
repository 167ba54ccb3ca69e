import { randomBytes } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { secureHeaders } from 'hono/secure-headers';
import { timingSafeEqual } from 'hono/utils/buffer';
import { DAY, SECOND } from '../base/time.ts';
import { isLoopback } from '../config/loopback.ts';
import { lockedPage } from './pages/layout.ts';

const COOKIE = 'mailsweep';
const COOKIE_LIFE_MS = 30 * DAY;

export interface Keys {
  token: string;
  /**
   * The path that the pages are under. A browser sends a cookie to every port of a host, so ours is tied to a path
   * that no other local server can guess.
   */
  home: string;
}

export function newKeys(): Keys {
  return { token: randomBytes(24).toString('hex'), home: `/${randomBytes(12).toString('base64url')}/` };
}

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

/** Turns away other sites, also one whose name points at this machine. Any port will do, for the sake of tunnels. */
export const ownOriginOnly: MiddlewareHandler = async (c, next) => {
  c.header('Cache-Control', 'no-store');
  const host = c.req.header('host')?.toLowerCase() ?? '';
  if (!isLoopback(host.replace(/:\d+$/, ''))) return c.text('Refused: use 127.0.0.1 or localhost.\n', 403);
  const origin = c.req.header('origin');
  const onlyReads = c.req.method === 'GET' || c.req.method === 'HEAD';
  if (origin === `http://${host}` || (onlyReads && origin === undefined)) return next();
  return c.text('Refused: the request did not come from the review page.\n', 403);
};

/** Trades the token in the link for a cookie, and lets nothing else by without that cookie. */
export function tokenHoldersOnly({ token, home }: Keys): MiddlewareHandler {
  return async (c, next) => {
    const offered = c.req.query('token');
    if (!(await timingSafeEqual(token, offered ?? getCookie(c, COOKIE) ?? ''))) return c.html(lockedPage(), 403);
    if (offered === undefined) return next();
    // Strict would lock out a link that is clicked in a terminal inside a web page.
    setCookie(c, COOKIE, token, { path: home, httpOnly: true, sameSite: 'Lax', maxAge: COOKIE_LIFE_MS / SECOND });
    return c.redirect(home, 303);
  };
}
