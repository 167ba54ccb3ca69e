import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Launch, Recipe } from './launch.ts';

const LABEL = 'local.mailsweep';
const AGENT = `~/Library/LaunchAgents/${LABEL}.plist`;

function string(text: string): string {
  return `<string>${text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</string>`;
}

export function launchdRecipe({ words, environment }: Launch, self: string): Recipe {
  const variables = environment.map(([name, value]) => `    <key>${name}</key>${string(value)}`);
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">',
    '<plist version="1.0">',
    '<dict>',
    `  <key>Label</key>${string(LABEL)}`,
    '  <key>ProgramArguments</key>',
    '  <array>',
    ...[...words, 'run'].map((word) => `    ${string(word)}`),
    '  </array>',
    ...(variables.length > 0 ? ['  <key>EnvironmentVariables</key>', '  <dict>', ...variables, '  </dict>'] : []),
    '  <key>RunAtLoad</key><true/>',
    '  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>',
    '  <key>ThrottleInterval</key><integer>30</integer>',
    `  <key>Umask</key><integer>${0o077}</integer>`,
    `  <key>StandardErrorPath</key>${string(join(homedir(), 'Library/Logs/mailsweep.log'))}`,
    '</dict>',
    '</plist>',
  ];
  const steps = [
    'mkdir -p ~/Library/LaunchAgents',
    `${self} launchd > ${AGENT}`,
    `launchctl bootstrap gui/$(id -u) ${AGENT}`,
  ];
  return { text: lines.join('\n'), steps };
}
