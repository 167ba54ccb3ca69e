import { Argument, type Command, Option } from 'commander';
import { define } from '../command.ts';

const WAYS_IN = ['passwordStdin', 'passwordFile', 'passwordEnv', 'passwordCommand', 'clientId'];

function wayIn(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts(WAYS_IN.filter((name) => name !== option.attributeName()));
}

export function defineSetUp(program: Command): void {
  define(
    program
      .command('add')
      .summary('set up an account')
      .description('Set up an account: find its server, try the login, preview a first sweep, and only then save.')
      .argument('[address]', 'the email address; on a terminal, whatever is left out is asked for')
      .option('--name <name>', 'what to call the account (default: the address)')
      .option('--host <host>', 'the IMAP server (default: that of a known provider)')
      .option('--port <port>', 'its port (default: 993, or 143 without implicit TLS)')
      .option('--tls <mode>', 'implicit, starttls or, on this machine only, none')
      .option('--ca <file>', 'the authority of a private certificate')
      .option('--user <name>', 'the login name, if it is not the address')
      .addOption(wayIn('--password-stdin', 'read the password from standard input, and keep it in a private file'))
      .addOption(wayIn('--password-file <file>', 'the password is the first line of this file'))
      .addOption(wayIn('--password-env <name>', 'the password is in this environment variable'))
      .addOption(wayIn('--password-command <command>', 'this command prints the password'))
      // Declared only to be refused, with the safer ways named.
      .addOption(new Option('--password <password>').hideHelp())
      .addOption(wayIn('--client-id <id>', 'sign in with OAuth, through this client of your own'))
      .option('--client-secret-file <file>', "a file with that client's secret")
      .option('--device-endpoint <url>', 'for the device flow of a provider that is not known')
      .option('--authorization-endpoint <url>', 'for its code flow instead')
      .option('--token-endpoint <url>', 'for either flow')
      .option('--scope <scopes>', 'the OAuth scopes to ask for')
      .option('--junk-folder <name>', 'where spam goes (default: found on the server)')
      .option(
        '--spam-folder <name>',
        'a folder into which you put spam to be learnt; may be repeated',
        (name, names: string[] = []) => [...names, name],
      )
      .option('--mode <mode>', 'move, or observe to record what would be moved')
      .option('-y, --yes', 'ask nothing, even on a terminal'),
    [
      'add',
      'add ann@fastmail.com --password-command "pass show mail/ann" --yes',
      'add ann@example.org --host mail.example.org --password-stdin < password.txt',
    ],
    () => import('../commands/add.ts'),
  );

  define(
    program
      .command('login')
      .summary("change an account's password, or sign it in with OAuth")
      .description('Ask for a new password, or sign in with OAuth. It is tried on the server, and only then saved.')
      .argument('[account]', 'may be left out where there is only one')
      .option('--password-stdin', 'read the password from standard input, as is done without a terminal'),
    ['login work', 'login work < new-password.txt'],
    () => import('../commands/login.ts'),
  );

  define(
    program
      .command('remove')
      .summary('drop an account, with all that is stored of it')
      .description('Drop an account from the config, with its state, its token and a password that "add" stored.')
      .argument('<account>', 'or the name of a folder in the state folder that no account owns')
      .option('-y, --yes', 'do not ask first'),
    ['remove work', 'remove old-name --yes'],
    () => import('../commands/remove.ts'),
  );

  define(
    program
      .command('check')
      .description('test each account, from its password to a dry run')
      .argument('[account...]', 'default: all')
      .option('--json', 'print one JSON object'),
    ['check', 'check work --json'],
    () => import('../commands/check.ts'),
  );

  define(
    program
      .command('service')
      .description('print a systemd unit, launchd plist or cron line for this install')
      .addArgument(new Argument('[kind]', 'default: what this system uses').choices(['systemd', 'launchd', 'cron']))
      .option('--system', 'a systemd unit for the whole machine, run as you'),
    ['service', 'service systemd > ~/.config/systemd/user/mailsweep.service', 'service cron'],
    () => import('../commands/service.ts'),
  );
}
