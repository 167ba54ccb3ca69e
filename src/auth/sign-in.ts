import * as openid from 'openid-client';
import { codeOf } from '../base/failure.ts';
import { printable } from '../base/printable.ts';
import { keepSecret } from '../base/secrets.ts';
import { MINUTE } from '../base/time.ts';
import { type OAuthAccount, signInAgain, type Tokens } from './grant.ts';
import { clientFor, oauthFailure, tokensOf } from './oauth-client.ts';
import { awaitRedirect } from './redirect.ts';

const PATIENCE = 15 * MINUTE;

/** How a sign-in talks to the person. */
export interface Dialogue {
  say(text: string): void;
  /** Where the address of the last page can be pasted, when the browser is on another machine. */
  input: NodeJS.ReadableStream;
}

/** Has the owner grant access in a browser. Nothing is saved. */
export async function signIn(account: OAuthAccount, dialogue: Dialogue): Promise<Tokens> {
  try {
    const flow = account.oauth.deviceEndpoint ? deviceFlow : codeFlow;
    return tokensOf(await flow(await clientFor(account), account, dialogue));
  } catch (error) {
    if (codeOf(error) === 'OAUTH_TIMEOUT') throw signInAgain(account, 'the sign-in was not finished in time');
    throw oauthFailure(error, account);
  }
}

function scopeOf({ oauth }: OAuthAccount): Record<string, string> {
  return oauth.scope ? { scope: oauth.scope } : {};
}

/** RFC 8628. */
async function deviceFlow(
  client: openid.Configuration,
  account: OAuthAccount,
  { say }: Dialogue,
): Promise<openid.TokenEndpointResponse> {
  const request = await openid.initiateDeviceAuthorization(client, scopeOf(account));
  keepSecret(request.device_code);
  say(
    `On any device, open ${printable(request.verification_uri)}\n` +
      `Enter the code ${printable(request.user_code)} and sign in as ${account.user}.`,
  );
  return openid.pollDeviceAuthorizationGrant(client, request);
}

/** RFC 8252, with PKCE. */
async function codeFlow(
  client: openid.Configuration,
  account: OAuthAccount,
  { say, input }: Dialogue,
): Promise<openid.TokenEndpointResponse> {
  const verifier = openid.randomPKCECodeVerifier();
  const state = openid.randomState();
  const parameters = {
    ...scopeOf(account),
    state,
    login_hint: account.user,
    code_challenge: await openid.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
  };
  const redirect = await awaitRedirect({ state, input, say, signal: AbortSignal.timeout(PATIENCE) }, (redirectUri) => {
    const page = openid.buildAuthorizationUrl(client, { ...parameters, redirect_uri: redirectUri });
    say(
      `Open this page and sign in as ${account.user}:\n\n${page.href}\n\n` +
        'A browser on another machine ends on a page that does not load. Paste the address of that page here.',
    );
  });
  if (!redirect) throw signInAgain(account, 'the sign-in was not finished in time');
  // The config names endpoints, not an issuer to compare with; the code can go to only one server anyway.
  redirect.searchParams.delete('iss');
  keepSecret(redirect.searchParams.get('code') ?? '');
  return openid.authorizationCodeGrant(client, redirect, { pkceCodeVerifier: verifier, expectedState: state });
}
