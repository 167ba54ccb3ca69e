import { placesOf } from '../../config/places.ts';
import { openTarget } from '../../setup/add/draft.ts';
import { type AddFlags, entryOf } from '../../setup/add/flags.ts';
import { addUnattended } from '../../setup/add/unattended.ts';
import { addByWizard } from '../../setup/add/wizard.ts';
import type { Action } from '../command.ts';
import { action as sweep } from './sweep.ts';

export const action: Action<AddFlags> = async ([address], options) => {
  const given = await entryOf(address, options);
  const target = await openTarget(placesOf(options));
  if (options.yes || !process.stdin.isTTY || !process.stdout.isTTY) {
    await addUnattended(given, target, options);
    return true;
  }
  const name = await addByWizard(given, target, options);
  return name === undefined || sweep([name], { config: target.file, state: target.state });
};
