import { userInfo } from 'node:os';
import type { Launch, Recipe } from './launch.ts';

/** systemd.syntax(7), and `%` as in systemd.unit(5). */
function quoted(word: string): string {
  return /^[\w@+=:,./-]+$/.test(word) ? word : `"${word.replace(/["\\]/g, '\\$&').replaceAll('%', '%%')}"`;
}

/** A unit for the person's own service manager or, with `system`, for the machine's. */
export function systemdRecipe({ words, environment }: Launch, self: string, system: boolean): Recipe {
  // Variables are expanded in the arguments, but not in the program.
  const command = [...words, 'run'].map((word, index) => quoted(index === 0 ? word : word.replaceAll('$', '$$$$')));
  const lines = [
    '[Unit]',
    'Description=mailsweep IMAP spam filter',
    ...(system ? ['Wants=network-online.target', 'After=network-online.target'] : []),
    '',
    '[Service]',
    `ExecStart=${command.join(' ')}`,
    ...(system ? [`User=${userInfo().username}`] : []),
    ...environment.map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`),
    'Restart=on-failure',
    'RestartSec=30',
    '# Status 2 is a wrong config, which starting again does not mend.',
    'RestartPreventExitStatus=2',
    'UMask=0077',
    '',
    '[Install]',
    `WantedBy=${system ? 'multi-user' : 'default'}.target`,
  ];
  const steps = system
    ? [
        `${self} systemd --system | sudo tee /etc/systemd/system/mailsweep.service`,
        'sudo systemctl daemon-reload',
        'sudo systemctl enable --now mailsweep',
      ]
    : [
        'mkdir -p ~/.config/systemd/user',
        `${self} systemd > ~/.config/systemd/user/mailsweep.service`,
        'systemctl --user daemon-reload',
        'systemctl --user enable --now mailsweep',
        'loginctl enable-linger',
      ];
  return { text: lines.join('\n'), steps };
}
