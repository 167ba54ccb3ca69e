import * as z from 'zod/mini';
import { type accountSchema, configSchema, type oauthSchema } from './schema.ts';

type Key = keyof (typeof configSchema.shape & typeof accountSchema.shape & typeof oauthSchema.shape);

/** What an editor shows for each key. Kept apart from the validator, which every command loads. */
const DESCRIPTIONS: Record<Key | 'env' | 'file' | 'command', string> = {
  $schema: 'Where editors find this schema.',
  defaults: "Settings for every account. An account's own value wins; lists add up.",
  accounts: 'The mailboxes to sweep.',
  connectionsPerHost: 'The most connections open to one server at once. Default: 20.',
  name: 'What commands and the state folder call the account. Default: its user.',
  host: 'The IMAP server. Not needed with an address at a known provider.',
  port: 'Default: 993 with implicit TLS, otherwise 143.',
  tls: 'How the connection is encrypted. "none" is for a server on this machine only. Default: "implicit".',
  ca: 'A PEM file with the authority of a private certificate.',
  user: 'The name to log in with, usually the address.',
  password: 'The password, or where to get it.',
  env: 'An environment variable that holds the secret.',
  file: 'A file whose first line is the secret.',
  command: 'A program and its arguments. The first line that it prints is the secret.',
  oauth: 'Sign in with OAuth 2 ("mailsweep login") instead of a password.',
  clientId: 'The client id of your own OAuth application.',
  clientSecret: 'Its secret, if it has one, in any form that a password takes.',
  deviceEndpoint: 'For the device flow. Preset for Microsoft.',
  authorizationEndpoint: 'For the code flow on loopback. Preset for Gmail.',
  tokenEndpoint: 'Preset for Gmail and Microsoft.',
  scope: 'Scopes, with spaces between them. Preset for Gmail and Microsoft.',
  schedule: 'When the service sweeps, as a cron expression. Default: every 5 minutes.',
  mode: '"observe" learns and records what it would move, but moves nothing. Default: "move".',
  junkFolder: 'Where spam goes. Default: found on the server, or created.',
  trashFolder: 'Default: found on the server.',
  sentFolder: 'Default: found on the server.',
  sweepFolders: 'Folders to sweep as well as the inbox.',
  ignoreFolders: 'Folders never to look at.',
  spamFolders: 'Folders into which you put spam. It is learnt, and stays there.',
  digest: 'How often a summary of what was moved is put in the inbox. Default: never.',
  rescueJunk: 'Bring back clearly good mail from known senders that the provider junked. Default: false.',
  expireJunkDays: 'Move mail that has been in Junk this many days to Trash. Default: never.',
  share: 'Accounts with the same word here learn from each other. Not allowed in "defaults".',
  allow: 'Addresses and @domains whose mail stays. A domain covers its subdomains.',
  block: 'Addresses and @domains whose mail is moved whatever its score. A domain covers its subdomains.',
  classifier: 'Default: "fusion".',
  pretrain: 'The index of a labelled corpus for the classifier to start from.',
  caution: 'Higher moves less good mail and catches less spam. Default: "normal".',
  timeoutSeconds: 'The longest wait for a server or a password command. Default: 60.',
};

/** The config's tidy form, as JSON Schema. */
export function jsonSchema(): object {
  const schema = z.toJSONSchema(configSchema, {
    target: 'draft-7',
    unrepresentable: 'any',
    override({ jsonSchema: node }) {
      // Many editors cannot compile a pattern with Unicode classes.
      if (/\\p\{/i.test(node.pattern ?? '')) delete node.pattern;
      for (const [key, property] of Object.entries(node.properties ?? {})) {
        Object.assign(node.properties ?? {}, { [key]: { description: DESCRIPTIONS[key as Key], ...Object(property) } });
      }
    },
  });
  return { title: 'mailsweep accounts', ...schema };
}
