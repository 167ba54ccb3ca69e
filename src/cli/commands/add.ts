import { placesOf } from '../../config/places.ts';
import type { Terminal } from '../../setup/add/attempt.ts';
import { openTarget } from '../../setup/add/draft.ts';
import { type AddFlags, entryOf } from '../../setup/add/flags.ts';
import { addUnattended } from '../../setup/add/unattended.ts';
import { addByWizard } from '../../setup/add/wizard.ts';
import { invocation } from '../../setup/install.ts';
import type { Action } from '../command.ts';
import { print, printError } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';
import { fit } from '../terminal/width.ts';
import { action as sweep } from './sweep.ts';

export const action: Action<AddFlags> = async ([address], options) => {
  const given = await entryOf(address, options);
  const target = await openTarget(placesOf(options));
  const terminal: Terminal = { print, printError, withProgress, fit, invocation: (word) => invocation(options, word) };
  if (options.yes || !process.stdin.isTTY || !process.stdout.isTTY) {
    await addUnattended(given, target, terminal);
    return true;
  }
  const name = await addByWizard(given, target, terminal);
  return name === undefined || sweep([name], { config: target.file, state: target.state });
};
