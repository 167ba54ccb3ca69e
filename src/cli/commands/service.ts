import { loadConfig } from '../../config/load.ts';
import { placesOf } from '../../config/places.ts';
import { invocation } from '../../setup/install.ts';
import { cronRecipe } from '../../setup/service/cron.ts';
import { launchOf } from '../../setup/service/launch.ts';
import { launchdRecipe } from '../../setup/service/launchd.ts';
import { systemdRecipe } from '../../setup/service/systemd.ts';
import type { Action } from '../command.ts';
import { print, printError } from '../terminal/output.ts';

const USUAL: Partial<Record<NodeJS.Platform, string>> = { linux: 'systemd', darwin: 'launchd' };

export const action: Action<{ system?: boolean }> = async ([kind = USUAL[process.platform]], options) => {
  const { accounts } = await loadConfig(options);
  const launch = launchOf(accounts, placesOf(options));
  const self = invocation(options, 'service');
  const { text, steps } =
    kind === 'systemd'
      ? systemdRecipe(launch, self, options.system ?? false)
      : kind === 'launchd'
        ? launchdRecipe(launch, self)
        : cronRecipe(launch, self, accounts);
  print(text);
  // Whoever sends it to a file is already following the steps.
  const advice = process.stdout.isTTY ? [`To install it:\n  ${steps.join('\n  ')}`] : [];
  for (const paragraph of [...launch.notes, ...advice]) printError(`\n${paragraph}`);
  return true;
};
