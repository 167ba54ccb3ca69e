import { pipedPassword } from '../../auth/secret.ts';
import { printable } from '../../base/printable.ts';
import { oneAccount } from '../../config/load.ts';
import { placesOf } from '../../config/places.ts';
import { askSecret } from '../../setup/add/questions.ts';
import { changePassword, refuseOutsidePassword, renewSignIn } from '../../setup/login.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { print, printError } from '../terminal/output.ts';

export const action: Action<object> = async ([name], options) => {
  const account = oneAccount(await openConfig(options), name);
  const { oauth, user } = account;
  if (oauth) {
    await renewSignIn({ ...account, oauth }, { say: printError, input: process.stdin });
    print(`${user} is signed in, and stays so until you revoke it.`);
    return true;
  }
  refuseOutsidePassword(account);
  const password = await (process.stdin.isTTY ? askSecret(`New password for ${user}`) : pipedPassword());
  const file = await changePassword(account, password, placesOf(options));
  print(printable(`The password works, and is saved in ${file}`));
  return true;
};
