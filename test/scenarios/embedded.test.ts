import { describe } from 'vitest';
import { mailboxScenarios } from './suite/index.ts';

describe('on the embedded server', () => mailboxScenarios({ server: 'embedded' }));
