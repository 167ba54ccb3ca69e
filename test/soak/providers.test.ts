import { mailboxScenarios } from '../scenarios/suite/index.ts';
import { describeOnDovecot } from '../support/fixture.ts';
import { PROVIDERS } from '../support/providers.ts';

const SERVERS = {
  ...PROVIDERS,
  'Dovecot with an INBOX. namespace': { prefix: 'INBOX.' },
  'Dovecot with UIDPLUS but no MOVE': { moves: 'uidplus' },
  'Dovecot with neither': { moves: 'neither' },
};

for (const [name, options] of Object.entries(SERVERS)) describeOnDovecot(name, () => mailboxScenarios(options));
