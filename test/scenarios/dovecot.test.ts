import { describeOnDovecot } from '../support/fixture.ts';
import { mailboxScenarios } from './suite/index.ts';

describeOnDovecot('on Dovecot', () => mailboxScenarios({ server: 'dovecot' }));
