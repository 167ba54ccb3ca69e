import { hash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const CLIENT = { id: 'test-client', secret: 'test-client-secret' };

/** An OAuth 2 authorization server on loopback, with the introspection endpoint that Dovecot asks. */
export async function startAuthority() {
  const [grants, access, refresh] = [new Map(), new Map(), new Map()];
  const authority = {
    url: '',
    /** Who signs in at the browser; nobody means that they decline. */
    user: undefined,
    lifeSeconds: 3600,
    rotates: true,
    down: false,
    /** The header and claims of an OpenID `id_token` to send along. */
    identity: undefined,
    refreshes: 0,
    issued: [],
    revoke: () => refresh.clear(),
    stop: () => server.close().closeAllConnections(),
  };
  const refusal = (error, description = undefined) => ({ error, error_description: description });

  function issue(user, withRefresh) {
    const tokens = { access_token: randomUUID(), refresh_token: withRefresh ? randomUUID() : undefined };
    access.set(tokens.access_token, user);
    if (withRefresh) refresh.set(tokens.refresh_token, user);
    authority.issued.push(...Object.values(tokens).filter(Boolean));
    const parts = authority.identity?.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'));
    return {
      ...tokens,
      id_token: parts && `${parts.join('.')}.c2ln`,
      token_type: 'Bearer',
      expires_in: authority.lifeSeconds,
    };
  }

  function token(form) {
    if (form.grant_type === 'refresh_token') {
      const user = refresh.get(form.refresh_token);
      if (!user) return refusal('invalid_grant', `${form.refresh_token} is revoked`);
      if (authority.rotates) refresh.delete(form.refresh_token);
      authority.refreshes++;
      return issue(user, authority.rotates);
    }
    const grant = grants.get(form.code ?? form.device_code);
    if (form.device_code) {
      if (grant.polls++ === 0) return refusal('authorization_pending');
      return authority.user ? issue(authority.user, true) : refusal('access_denied');
    }
    if (form.client_secret !== CLIENT.secret) return refusal('invalid_client');
    const proven = grant.code_challenge === hash('sha256', form.code_verifier, 'base64url');
    return proven && grant.redirect_uri === form.redirect_uri ? issue(authority.user, true) : refusal('invalid_grant');
  }

  function answer(path, form) {
    if (path === '/introspect') return { active: String(access.has(form.token)), email: access.get(form.token) };
    if (form.client_id !== CLIENT.id) return refusal('invalid_client');
    if (path === '/token') return token(form);
    const code = randomUUID();
    grants.set(code, { polls: 0 });
    const verification_uri = `${authority.url}/verify`;
    return { device_code: code, user_code: 'WDJB-MJHT', verification_uri, expires_in: 60, interval: 0.05 };
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, authority.url);
    if (authority.down) return response.writeHead(502).end('Bad gateway');
    if (pathname === '/authorize') {
      const [code, asked] = [randomUUID(), Object.fromEntries(searchParams)];
      grants.set(code, asked);
      const outcome = authority.user ? { code } : { error: 'access_denied' };
      const query = new URLSearchParams({ ...outcome, state: asked.state, iss: `${authority.url}/realm` });
      return response.writeHead(302, { location: `${asked.redirect_uri}?${query}` }).end();
    }
    const body = answer(pathname, Object.fromEntries(new URLSearchParams(await text(request))));
    response.writeHead('error' in body ? 400 : 200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  authority.url = `http://127.0.0.1:${server.address().port}`;
  return authority;
}
