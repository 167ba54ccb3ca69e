export const CLASSIFIER_NAMES = [
  'fusion',
  'language-model',
  'interpolated-language-model',
  'chi-square',
  'naive-bayes',
  'weighted-naive-bayes',
  'bagging-vote',
  'bagging-tree',
] as const;
export type ClassifierName = (typeof CLASSIFIER_NAMES)[number];

/** From most spam caught to least good mail moved. */
export const CAUTIONS = ['low', 'normal', 'high', 'highest'] as const;
export type Caution = (typeof CAUTIONS)[number];

export type Password = string | { env: string } | { file: string } | { command: string[]; cwd?: string };

/** With a `deviceEndpoint` the owner types a code on any device; otherwise a browser is sent back to loopback. */
export interface OAuth {
  clientId: string;
  clientSecret?: Password;
  deviceEndpoint?: string;
  authorizationEndpoint?: string;
  tokenEndpoint: string;
  scope?: string;
  /** Shared by all accounts and outside `stateDir`, so that forgetting what an account has learnt does not sign it out. */
  tokenDir: string;
  /** Just granted and not yet saved: it is being tried on the IMAP server. */
  unsavedToken?: string;
}

/** An account with defaults and presets applied, paths absolute, and addresses in lower case. */
export interface Account {
  name: string;
  host: string;
  port: number;
  tls: 'implicit' | 'starttls' | 'none';
  ca?: string;
  user: string;
  /** Exactly one of `password` and `oauth` is there. */
  password?: Password;
  oauth?: OAuth;
  schedule: string;
  mode: 'move' | 'observe';
  junkFolder?: string;
  trashFolder?: string;
  sentFolder?: string;
  /** Swept as well as the inbox. */
  sweepFolders: string[];
  ignoreFolders: string[];
  /** What lies or arrives in these is spam by the owner's word. Nothing is moved into or out of them. */
  spamFolders: string[];
  digest?: 'daily' | 'weekly';
  /** Whether good mail that the provider junked is brought back. */
  rescueJunk: boolean;
  expireJunkDays?: number;
  share?: string;
  /** The other accounts with the same `share` word, in the order of the config. */
  sharesWith: Pick<Account, 'name' | 'stateDir'>[];
  /** Addresses and `@domains`. */
  allow: string[];
  block: string[];
  classifier: ClassifierName;
  pretrain?: string;
  caution: Caution;
  /** The longest that the server may stay silent, or take over one message. */
  timeoutSeconds: number;
  /** This account's own folder inside the state folder. */
  stateDir: string;
}

export interface Config {
  file: string;
  accounts: Account[];
  connectionsPerHost: number;
}
