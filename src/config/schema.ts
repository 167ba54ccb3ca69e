import * as z from 'zod/mini';
import { CAUTIONS, CLASSIFIER_NAMES } from './account.ts';
import { isLoopback } from './loopback.ts';

// Each `error` ends a sentence that starts with the key. None quotes the value, which may be a misplaced password.

/** Text is tidied before it is judged, so that stray spaces and letter case make no difference. */
function tidied<Schema extends z.ZodMiniType>(tidy: (text: string) => unknown, schema: Schema) {
  return z.pipe(
    z.transform((value) => (typeof value === 'string' ? tidy(value.trim()) : value)),
    schema,
  );
}

const lower = (text: string) => text.toLowerCase();
const matching = (pattern: RegExp, error: string) => z.string({ error }).check(z.regex(pattern, { error }));
const NO_CONTROLS = z.regex(/^\P{Cc}*$/u, { error: 'has a line break, tab or other control character: remove it' });
const line = (error: string) => z.string({ error }).check(z.minLength(1, { error: 'is empty' }), NO_CONTROLS);
const text = (error: string) => tidied(String, line(error));
const list = <Item extends z.ZodMiniType>(item: Item, error: string) => z.array(item, { error });

function oneOf<const Values extends readonly string[]>(values: Values) {
  return tidied(lower, z.enum(values, { error: `must be one of ${values.map((value) => `"${value}"`).join(', ')}` }));
}

function wholeNumber(least: number, most: number) {
  const error = `must be a whole number from ${least} to ${most}`;
  return tidied(
    (digits) => (/^\d+$/.test(digits) ? Number(digits) : digits),
    z.int({ error }).check(z.gte(least, { error }), z.lte(most, { error })),
  );
}

const yesOrNo = tidied(
  (word) => (/^(true|false)$/i.test(word) ? lower(word) === 'true' : word),
  z.boolean({ error: 'must be true or false' }),
);
const path = text('must be a path in quotes');
const folder = tidied((name) => name.normalize('NFC'), line('must be the name of a folder, in quotes'));
const folders = list(folder, 'must be a list of folders, such as ["Lists"]');
const senders = list(
  tidied(
    // Mail programs copy an address as `Ann <ann@example.org>`.
    (sender) => lower(sender.replace(/^[^<>]*<([^<>]+)>$/, '$1').replace(/^mailto:|^\*(?=@)/i, '')),
    matching(/^[^\s@<>,;*]*@[^\s@<>,;*]+$/, 'must be one address, or a domain written as "@example.org"'),
  ),
  'must be a list, such as ["ann@example.org", "@example.com"]',
);

const secret = z.union(
  [
    z.string().check(z.minLength(1, { error: 'is empty' })),
    z.strictObject({ env: tidied(String, matching(/^\w+$/, 'must name an environment variable, without "$"')) }),
    z.strictObject({ file: path }),
    z.strictObject({
      command: z.array(z.string()).check(z.refine(([program]) => program, { error: 'must name a program' })),
    }),
  ],
  { error: 'must be text in quotes, { "env": "NAME" }, { "file": "PATH" } or { "command": ["program", "argument"] }' },
);

const endpoint = text('must be a URL in quotes').check(
  z.refine((url) => URL.canParse(url) && isPrivateChannel(new URL(url)), {
    error: 'must be a URL that starts with https://',
  }),
);

function isPrivateChannel({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' || (protocol === 'http:' && isLoopback(hostname));
}

export const oauthSchema = z.strictObject(
  {
    clientId: text('must be the client id of your OAuth application, in quotes'),
    clientSecret: z.optional(secret),
    deviceEndpoint: z.optional(endpoint),
    authorizationEndpoint: z.optional(endpoint),
    tokenEndpoint: z.optional(endpoint),
    scope: z.optional(text('must be text in quotes, with spaces between scopes')),
  },
  { error: 'must look like { "clientId": "…" }' },
);

const settings = {
  host: z.optional(
    tidied(
      (host) => lower(host).replace(/^\[(.*)\]$|\.$/, '$1'),
      matching(
        /^([\p{L}\p{N}_.-]+|[\da-f]*:[\da-f]*:[\da-f:.]*)$/u,
        'must be a bare host name such as "imap.example.org"; the port goes in "port"',
      ),
    ),
  ),
  port: z.optional(wholeNumber(1, 65535)),
  tls: z.optional(oneOf(['implicit', 'starttls', 'none'])),
  ca: z.optional(path),
  user: z.optional(
    tidied(
      (user) => (user.includes('@') ? lower(user) : user),
      line('must be the name that you log in with, in quotes'),
    ),
  ),
  password: z.optional(secret),
  oauth: z.optional(oauthSchema),
  schedule: z.optional(
    tidied((cron) => cron.replace(/\s+/g, ' '), line('must be a cron expression such as "*/5 * * * *"')),
  ),
  mode: z.optional(oneOf(['move', 'observe'])),
  junkFolder: z.optional(folder),
  trashFolder: z.optional(folder),
  sentFolder: z.optional(folder),
  sweepFolders: z.optional(folders),
  ignoreFolders: z.optional(folders),
  spamFolders: z.optional(folders),
  digest: z.optional(oneOf(['daily', 'weekly'])),
  rescueJunk: z.optional(yesOrNo),
  expireJunkDays: z.optional(wholeNumber(1, 3650)),
  allow: z.optional(senders),
  block: z.optional(senders),
  classifier: z.optional(oneOf(CLASSIFIER_NAMES)),
  pretrain: z.optional(path),
  caution: z.optional(oneOf(CAUTIONS)),
  timeoutSeconds: z.optional(wholeNumber(1, 3600)),
};

export const accountSchema = z.strictObject(
  {
    name: z.optional(text('must be text in quotes')),
    ...settings,
    share: z.optional(
      tidied((word) => lower(word.normalize('NFC')), line('must be a word in quotes, such as "family"')),
    ),
  },
  { error: 'must look like { "user": "ann@example.org", "password": … }' },
);

export const configSchema = z.strictObject(
  {
    $schema: z.optional(path),
    defaults: z.optional(z.strictObject(settings, { error: 'must look like { "schedule": "*/5 * * * *" }' })),
    accounts: z.optional(list(accountSchema, 'must be a list: [ { "user": …, "password": … } ]')),
    connectionsPerHost: z.optional(wholeNumber(1, 1000)),
  },
  { error: 'must look like { "accounts": [ … ] }' },
);

/** An account as the file gives it. */
export type Entry = z.output<typeof accountSchema>;
