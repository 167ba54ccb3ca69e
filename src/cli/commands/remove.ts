import { printable } from '../../base/printable.ts';
import { placesOf } from '../../config/places.ts';
import { planRemoval, remove } from '../../setup/remove.ts';
import type { Action } from '../command.ts';
import { confirm } from '../confirm.ts';
import { print } from '../terminal/output.ts';

export const action: Action<{ yes?: boolean }> = async ([name = ''], options) => {
  const places = placesOf(options);
  const removal = await planRemoval(name, places);
  const stored = [...removal.folders, ...removal.secrets];
  const entry = removal.inConfig ? [`"${removal.name}" from ${places.file}`] : [];
  if (!options.yes) await confirm(`This removes ${[...entry, ...stored].join(', ')}`, 'nothing was removed');
  await remove(removal, places);
  const lines = [
    ...[...entry, ...stored].map((what) => `Removed ${what}`),
    ...removal.kept.map((file) => `Left ${file}, which is your own file or another account's too`),
    'The mailbox on the server is as it was.',
  ];
  for (const line of lines) print(printable(line));
  return true;
};
