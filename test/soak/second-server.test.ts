import { describe } from 'vitest';
import { mailboxScenarios } from '../scenarios/suite/index.ts';
import { startCourier } from '../support/courier.ts';

describe('on Courier', () => mailboxScenarios({ server: startCourier }));
