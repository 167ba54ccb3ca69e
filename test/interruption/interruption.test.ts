// The soak tries every scene with every interruption on every server, and with the default classifier.
import { describeOnDovecot } from '../support/fixture.ts';
import { MOVE_SUPPORT } from '../support/server.ts';
import { CHORES } from './scenes.ts';
import { trial } from './trial.ts';

const SMALL = {
  past: { ham: 12, spam: 8 },
  settings: { classifier: 'naive-bayes' },
  folders: { drafts: null, trash: null },
} as const;

describeOnDovecot('on Dovecot', () => {
  for (const moves of MOVE_SUPPORT) {
    trial('a sweep that learns and moves', 'a cut before and after each command', { ...SMALL, moves });
    trial('a sweep that learns and moves', 'a failure before and after each state write', { ...SMALL, moves });
  }
  const copying = { ...SMALL, moves: 'uidplus' } as const;
  trial('a sweep that learns and moves', 'SIGKILL before and after each state write', copying);
  const chores = { ...CHORES, settings: { ...CHORES.settings, ...SMALL.settings }, moves: 'uidplus' } as const;
  for (const how of ['a cut before and after each command', 'a failure before and after each state write'] as const) {
    trial('a sweep that rescues, expires and sends a digest', how, chores);
  }
  for (const scene of ['a first sweep', 'an undo'] as const) {
    trial(scene, 'a cut before and after each command', copying);
    trial(scene, 'a failure before and after each state write', copying);
  }
});
