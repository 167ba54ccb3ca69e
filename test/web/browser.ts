import { chromium } from 'playwright-core';
import { findProgram } from '../support/daemon.ts';

const executablePath = ['chromium', 'chromium-browser', 'google-chrome'].map(findProgram).find(Boolean);
export const hasChromium = executablePath !== undefined;

/** Chromium, kept from talking to any other host. */
export function launchChromium() {
  const quiet = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((name) => `--disable-${name}`);
  return chromium.launch({ executablePath, args: [...quiet, '--no-first-run'] });
}
