import { describe } from 'vitest';
import { freshMailbox, sweptMailbox } from '../../support/fixture.ts';
import { doubt } from './doubt.ts';
import { eligibility } from './eligibility.ts';
import { firstSweep } from './first-sweep.ts';
import { folders } from './folders.ts';
import { keptMail } from './kept-mail.ts';
import { modes } from './modes.ts';
import { recovery } from './recovery.ts';
import { rulesTable } from './rules-table.ts';
import { trust } from './trust.ts';

const PARTS = {
  'the rules table': rulesTable,
  'copies and doubt': doubt,
  'mail that the owner keeps': keptMail,
  eligibility,
  trust,
  'the first sweep': firstSweep,
  'watched folders': folders,
  'dry runs, the backlog and observing': modes,
  'interruptions, resets and lost state': recovery,
};

/**
 * Every mailbox scenario, on the server that the fixture's `options` describe. Where the server has `labels`, a
 * message cannot be both in Junk and elsewhere.
 */
export function mailboxScenarios({ labels = false, ...options }) {
  const rig = {
    fresh: (more = {}) => freshMailbox({ ...options, ...more }),
    swept: (more = {}) => sweptMailbox({ ...options, ...more }),
    keywords: options.keywords !== false,
    labels,
  };
  for (const [name, part] of Object.entries(PARTS)) describe(name, () => part(rig));
}
