import * as prompts from '@clack/prompts';
import type { Provider } from '../../config/providers.ts';
import type { Entry } from '../../config/schema.ts';
import { answer, ask, askSecret } from './questions.ts';

const REGISTERING = {
  device: [
    'Register a client of your own, once, at https://entra.microsoft.com',
    '(a personal account must first sign up for Azure, to get a directory).',
    '1. App registrations, New registration: for any organization and personal accounts.',
    '2. Authentication: turn on "Allow public client flows".',
    '3. API permissions: add IMAP.AccessAsUser.All and offline_access (Graph, delegated).',
    '4. Copy the Application (client) ID from Overview.',
  ],
  code: [
    'Register a client of your own, once, at https://console.cloud.google.com/auth',
    '1. Create a project. Under Audience choose External, then Publish app.',
    '2. Under Clients, create one of the type Desktop app.',
    '3. Copy its client ID and secret.',
  ],
};

/** Asks for a password or an OAuth client, whichever the provider takes. */
export async function askWayIn(entry: Entry, provider?: Provider): Promise<Pick<Entry, 'password' | 'oauth'>> {
  // Endpoints that came as flags stay.
  const endpoints = entry.oauth?.tokenEndpoint ? entry.oauth : provider?.oauth;
  if (!endpoints || (provider?.passwordAdvice && !(await prefersOAuth()))) {
    if (provider?.passwordAdvice) prompts.log.info(provider.passwordAdvice);
    return { password: await askSecret(`Password for ${entry.user}`), oauth: undefined };
  }
  const flow = endpoints.deviceEndpoint ? 'device' : 'code';
  if (provider && !provider.passwordAdvice) prompts.log.info(`${provider.name} takes no passwords, only OAuth.`);
  if (provider) prompts.log.info(REGISTERING[flow].join('\n'));
  const objection = (typed: string) => (/\s/.test(typed) ? 'A client id has no spaces.' : undefined);
  const clientId = await ask('Client id', objection, entry.oauth?.clientId);
  const clientSecret = flow === 'code' && provider ? await askSecret('Client secret') : entry.oauth?.clientSecret;
  return { password: undefined, oauth: { ...entry.oauth, clientId, clientSecret } };
}

function prefersOAuth(): Promise<boolean> {
  const options = [
    { value: false, label: 'With an app password', hint: 'quickest' },
    { value: true, label: 'With OAuth', hint: 'needs a client of your own' },
  ];
  return answer(prompts.select({ message: 'How should mailsweep log in?', options }));
}
