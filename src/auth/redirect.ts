import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';

interface Expectation {
  state: string;
  input: NodeJS.ReadableStream;
  say(text: string): void;
  signal: AbortSignal;
}

/**
 * Listens on loopback, tells `begin` where, and gives the address that the browser comes back to or the person pastes.
 * Whatever lacks our `state` is turned away without ending the wait.
 */
export async function awaitRedirect(
  { state, input, say, signal }: Expectation,
  begin: (redirectUri: string) => void,
): Promise<URL | undefined> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const lines = createInterface({ input });
  const answerIn = (address = ''): URL | undefined => {
    const url = new URL(base);
    url.search = /\?[^#\s]*/.exec(address)?.[0] ?? '';
    return url.searchParams.get('state') === state ? url : undefined;
  };
  try {
    return await new Promise((resolve) => {
      signal.addEventListener('abort', () => resolve(undefined));
      server.on('request', (request, response) => {
        const answer = answerIn(request.url);
        response.writeHead(answer ? 200 : 400, { 'content-type': 'text/plain' });
        if (answer) response.end('You can close this page and go back to mailsweep.', () => resolve(answer));
        else response.end('This is not the sign-in that mailsweep is waiting for.');
      });
      lines.on('line', (line) => {
        const answer = answerIn(line);
        if (answer && answer.searchParams.get('response_type') === null) resolve(answer);
        else if (line.trim()) say(`Paste the whole address of the last page. It starts with ${base}`);
      });
      begin(base);
    });
  } finally {
    lines.close();
    server.close().closeAllConnections();
  }
}
