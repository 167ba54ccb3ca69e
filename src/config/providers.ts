import type { Account, OAuth } from './account.ts';

export interface Provider extends Partial<Pick<Account, 'port' | 'tls'>> {
  name: string;
  host: string;
  /** Addresses at these domains need no `host`. */
  domains: string[];
  /** A domain whose mail exchanger is under one of these is hosted by the provider. */
  exchangers: string[];
  /** What to tell someone who is about to type a password. Absent where the provider takes none. */
  passwordAdvice?: string;
  oauth?: Omit<OAuth, 'clientId' | 'tokenDir'>;
}

const MICROSOFT = 'https://login.microsoftonline.com/common/oauth2/v2.0';

const under = (name: string, endings: string) => endings.split(' ').map((ending) => `${name}.${ending}`);
const appPassword = (where: string) => `It needs an app password, not your usual one. Make one at ${where}`;
const allowImap = (where: string) => `IMAP is off until you turn it on, in the web mail under ${where}.`;
const AUTHORIZATION_CODE =
  'Turn IMAP on in the settings of the web mail, and use the authorization code that it gives.';

export const PROVIDERS: Provider[] = [
  {
    name: 'Gmail',
    host: 'imap.gmail.com',
    domains: ['gmail.com', 'googlemail.com'],
    exchangers: ['google.com', 'googlemail.com'],
    passwordAdvice: appPassword('https://myaccount.google.com/apppasswords (2-Step Verification must be on).'),
    oauth: {
      authorizationEndpoint: 'https://accounts.google.com/o/oauth2/v2/auth?access_type=offline&prompt=consent',
      tokenEndpoint: 'https://oauth2.googleapis.com/token',
      scope: 'https://mail.google.com/',
    },
  },
  {
    name: 'Microsoft',
    host: 'outlook.office365.com',
    domains: [
      ...under('outlook', 'com de es fr it jp com.au com.br'),
      ...under('hotmail', 'com be ca co.uk de es fr it nl se'),
      ...under('live', 'com be ca co.uk com.au de fr it nl se'),
      'msn.com',
    ],
    exchangers: ['protection.outlook.com', 'mx.microsoft'],
    oauth: {
      deviceEndpoint: `${MICROSOFT}/devicecode`,
      tokenEndpoint: `${MICROSOFT}/token`,
      scope: 'https://outlook.office.com/IMAP.AccessAsUser.All offline_access',
    },
  },
  {
    name: 'AOL',
    host: 'imap.aol.com',
    domains: [...under('aol', 'com co.uk de fr'), 'aim.com', 'verizon.net'],
    exchangers: ['mx-aol.mail.gm0.yahoodns.net'],
    passwordAdvice: appPassword('https://login.aol.com/account/security'),
  },
  {
    name: 'Yahoo',
    host: 'imap.mail.yahoo.com',
    domains: [...under('yahoo', 'com ca co.in co.uk com.au com.br de es fr it'), 'ymail.com', 'rocketmail.com'],
    // Other providers that Yahoo runs have exchangers beside these, but servers of their own.
    exchangers: ['mta5', 'mta6', 'mta7', 'mx-eu.mail'].map((name) => `${name}.am0.yahoodns.net`),
    passwordAdvice: appPassword('https://login.yahoo.com/account/security'),
  },
  {
    name: 'iCloud',
    host: 'imap.mail.me.com',
    domains: ['icloud.com', 'me.com', 'mac.com'],
    exchangers: ['mail.icloud.com'],
    passwordAdvice: appPassword('https://account.apple.com under Sign-In and Security, App-Specific Passwords.'),
  },
  {
    name: 'Fastmail',
    host: 'imap.fastmail.com',
    domains: [...under('fastmail', 'com fm net org us co.uk com.au de'), 'sent.com'],
    exchangers: ['messagingengine.com'],
    passwordAdvice: appPassword('https://app.fastmail.com under Settings, Privacy & Security.'),
  },
  {
    name: 'Proton Mail Bridge',
    host: '127.0.0.1',
    port: 1143,
    tls: 'starttls',
    domains: ['proton.me', 'protonmail.com', 'protonmail.ch', 'pm.me'],
    exchangers: ['protonmail.ch'],
    passwordAdvice:
      'Bridge must run on this machine. Use the password that it shows, and as "ca" the cert.pem from its ' +
      'Settings, Advanced settings, Export TLS certificates.',
  },
  {
    name: 'GMX',
    host: 'imap.gmx.net',
    domains: under('gmx', 'net de at ch'),
    exchangers: [],
    passwordAdvice: allowImap('Einstellungen, POP3/IMAP'),
  },
  {
    name: 'GMX',
    host: 'imap.gmx.com',
    domains: under('gmx', 'com co.uk es fr us'),
    exchangers: [],
    passwordAdvice: allowImap('Settings, POP3 & IMAP'),
  },
  {
    name: 'WEB.DE',
    host: 'imap.web.de',
    domains: ['web.de'],
    exchangers: [],
    passwordAdvice: allowImap('Einstellungen, POP3/IMAP'),
  },
  {
    name: 'Zoho',
    host: 'imap.zoho.com',
    domains: ['zoho.com', 'zohomail.com'],
    exchangers: [],
    passwordAdvice: `${allowImap('Settings, Mail Accounts')} With two-factor sign-in, use an app password.`,
  },
  {
    name: 'Yandex',
    host: 'imap.yandex.com',
    domains: [...under('yandex', 'com ru'), 'ya.ru'],
    exchangers: ['yandex.net', 'yandex.ru'],
    passwordAdvice: appPassword('https://id.yandex.com/security/app-passwords'),
  },
  {
    name: 'mailbox.org',
    host: 'imap.mailbox.org',
    domains: ['mailbox.org'],
    exchangers: ['mailbox.org'],
    passwordAdvice: 'With two-factor sign-in, use an app password from its settings.',
  },
  {
    name: 'Posteo',
    host: 'posteo.de',
    domains: under('posteo', 'de net org eu at ch'),
    exchangers: [],
    passwordAdvice: 'Use your Posteo password, or an app password from its settings.',
  },
  {
    name: 'mail.com',
    host: 'imap.mail.com',
    domains: ['mail.com'],
    exchangers: ['mail.com'],
    passwordAdvice: `It offers IMAP to Premium accounts only. ${allowImap('Settings, POP3 & IMAP')}`,
  },
  {
    name: 'Yahoo Japan',
    host: 'imap.mail.yahoo.co.jp',
    domains: ['yahoo.co.jp', 'ymail.ne.jp'],
    exchangers: [],
    passwordAdvice: allowImap('Settings, IMAP/POP/SMTP access'),
  },
  {
    name: 'QQ Mail',
    host: 'imap.qq.com',
    domains: ['qq.com', 'foxmail.com'],
    exchangers: [],
    passwordAdvice: AUTHORIZATION_CODE,
  },
  ...['163.com', '126.com', 'yeah.net'].map((domain) => ({
    name: 'NetEase',
    host: `imap.${domain}`,
    domains: [domain],
    exchangers: [],
    passwordAdvice: AUTHORIZATION_CODE,
  })),
];

export function domainOf(address: string): string | undefined {
  return /@([^@]+)$/.exec(address)?.[1]?.toLowerCase();
}

/** The provider of an account: by its host if it names one, otherwise by its address. */
export function providerOf({ user, host }: { user: string; host?: string }): Provider | undefined {
  const byAddress = PROVIDERS.find(({ domains }) => domains.includes(domainOf(user) ?? ''));
  if (host === undefined || host === byAddress?.host) return byAddress;
  // A bridge's address and port say nothing about who is behind them.
  return PROVIDERS.find((provider) => provider.host === host && provider.port === undefined);
}
