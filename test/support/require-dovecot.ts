import { hasDovecot } from './dovecot.ts';

export default function setup() {
  if (hasDovecot) return;
  const missing = 'Dovecot is not installed (on Debian: apt-get install dovecot-imapd)';
  if (process.env.CI) throw new Error(`${missing}, and CI must run every test`);
  console.warn(`${missing}: the tests that need it are left out, and the rest use the embedded server.`);
}
