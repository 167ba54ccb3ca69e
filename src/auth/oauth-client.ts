import * as openid from 'openid-client';
import { advice, codeOf, Failure, messageOf } from '../base/failure.ts';
import { printable } from '../base/printable.ts';
import { keepSecret, redact } from '../base/secrets.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import { type OAuthAccount, signInAgain, type Tokens } from './grant.ts';
import { readSecret } from './secret.ts';

/** A token is renewed this long before its end, or half-way through a short life. */
const MARGIN = 5 * MINUTE;
const ASSUMED_LIFE = 10 * MINUTE;
const MAX_QUOTED = 300;

// Error codes of RFC 6749, RFC 8628, OpenID Connect and Microsoft.
const ENDED = ['invalid_grant', 'interaction_required', 'consent_required', 'login_required', 'expired_token'];
const DECLINED = ['access_denied', 'authorization_declined'];
const PASSING = ['temporarily_unavailable', 'server_error', 'slow_down'];

/**
 * Only the IMAP server decides who has signed in, so an OpenID `id_token` is of no use here. openid-client would still
 * check it, against an issuer and algorithms that the config does not name.
 */
const withoutIdToken: openid.CustomFetch = async (url, options) => {
  const response = await fetch(url, options as RequestInit);
  const body: unknown = await response
    .clone()
    .json()
    .catch(() => undefined);
  if (typeof body !== 'object' || body === null || !('id_token' in body)) return response;
  return Response.json({ ...body, id_token: undefined }, { status: response.status });
};

export async function clientFor({ oauth, timeoutSeconds }: OAuthAccount): Promise<openid.Configuration> {
  const secret = oauth.clientSecret && (await readSecret(oauth.clientSecret, 'client secret', timeoutSeconds));
  const server = {
    issuer: new URL(oauth.authorizationEndpoint ?? oauth.tokenEndpoint).origin,
    token_endpoint: oauth.tokenEndpoint,
    authorization_endpoint: oauth.authorizationEndpoint,
    device_authorization_endpoint: oauth.deviceEndpoint,
  };
  const client = new openid.Configuration(server, oauth.clientId, secret);
  client[openid.customFetch] = withoutIdToken;
  client.timeout = timeoutSeconds;
  // The config admits http: only on loopback.
  openid.allowInsecureRequests(client);
  return client;
}

export async function refresh(account: OAuthAccount, refreshToken: string): Promise<Tokens> {
  try {
    return tokensOf(await openid.refreshTokenGrant(await clientFor(account), refreshToken), refreshToken);
  } catch (error) {
    throw oauthFailure(error, account);
  }
}

/** A server that does not rotate refresh tokens sends none, and the `previous` one stays good. */
export function tokensOf(response: openid.TokenEndpointResponse, previous?: string): Tokens {
  const { access_token: access, refresh_token: refresh = previous, expires_in: seconds } = response;
  if (!refresh) {
    const remedy = advice`add offline_access to ${{ key: 'oauth.scope' }}`;
    throw new Failure('permanent', {
      code: 'no-refresh-token',
      cause: 'the sign-in came without a refresh token',
      remedy,
    });
  }
  keepSecret(access);
  keepSecret(refresh);
  const life = seconds === undefined ? ASSUMED_LIFE : seconds * SECOND;
  return { access, refresh, renewAt: Date.now() + life - Math.min(MARGIN, life / 2) };
}

/** Says what went wrong with the authorization server, and what to do about it. */
export function oauthFailure(error: unknown, account: OAuthAccount): Failure {
  if (error instanceof Failure) return error;
  const { host } = new URL(account.oauth.tokenEndpoint);
  const { code, description } = answerIn(error);
  const said = printable(redact(description)).slice(0, MAX_QUOTED);
  if (code === undefined || PASSING.includes(code)) {
    const remedy = advice`If this lasts, check the endpoints in ${{ key: 'oauth' }}`;
    return new Failure('temporary', { code: 'no-token', cause: `no token from ${host} (${said})`, remedy });
  }
  if (ENDED.includes(code)) return signInAgain(account, `the sign-in has expired or was revoked (${said})`);
  if (DECLINED.includes(code)) return signInAgain(account, `the sign-in was declined (${said})`);
  const remedy = advice`Check its id, secret and scope in ${{ key: 'oauth' }}`;
  return new Failure('login', { code: 'client-refused', cause: `${host} refused the OAuth client (${said})`, remedy });
}

function answerIn(error: unknown): { code?: string; description: string } {
  if (error instanceof openid.ResponseBodyError || error instanceof openid.AuthorizationResponseError) {
    return { code: error.error, description: [error.error, error.error_description].filter(Boolean).join(': ') };
  }
  if (error instanceof openid.WWWAuthenticateChallengeError) {
    return { code: 'invalid_client', description: `HTTP ${error.status}` };
  }
  const cause = error instanceof Error ? error.cause : undefined;
  if (cause instanceof Response) return { description: `HTTP ${cause.status}, ${messageOf(error)}` };
  return { description: cause instanceof Error ? cause.message || String(codeOf(cause)) : messageOf(error) };
}
