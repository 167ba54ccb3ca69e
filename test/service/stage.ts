// The rig's fixtures clean up through the global `onTestFinished`, which cannot tell concurrent tests apart.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { inject, test as plainTest, vi } from 'vitest';
import { sweep } from '../scenarios/steps.ts';
import { sharedServer } from '../support/fixture.ts';
import { openMailbox } from '../support/mailbox.ts';

// These tests mostly wait.
vi.setConfig({ maxConcurrency: 12 });

export const LOGIN = /^(LOGIN|AUTHENTICATE)/;
/** A schedule that leaves all the work to IDLE and the back-off. */
export const NEVER = '0 0 29 2 *';

/** Waits until `check` gives something true. The limit only ends a test that has failed. */
export const until = (check) => vi.waitUntil(check, { timeout: 40_000, interval: 50 });

export const untilIn = (box, folder, message) =>
  until(async () => (await box.owner.copiesOf(message, folder)).length > 0);

/** `through` is a command that runs the CLI, such as `prlimit`. */
function start(config, args, { env = {}, nodeArgs = [], through = [] }) {
  const [program, ...rest] = [...through, process.execPath, ...nodeArgs, inject('cli'), '--config', config, ...args];
  const child = spawn(program, rest, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  /** The service's log lines with this message. */
  const logged = (message) =>
    output.stderr
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter(({ msg }) => message === undefined || msg.includes(message));
  const stop = (signal = 'SIGTERM') => {
    child.kill(signal);
    return ended;
  };
  return { child, output, ended, logged, stop, untilLogged: (message) => until(() => logged(message)[0]) };
}

function stageFor(endings) {
  const stage = {
    async fresh({ past, settings, seed, ...server } = {}) {
      const box = await openMailbox(await sharedServer(server), { past, settings, seed });
      endings.push(() => box.close());
      return box;
    },
    /** `settings` apply after the first sweep. */
    async swept({ settings, ...options } = {}) {
      const box = await stage.fresh(options);
      await sweep(box);
      Object.assign(box.settings, settings);
      box.proxy.clearRecord();
      return box;
    },
    start(config, args, options = {}) {
      const cli = start(config, args, options);
      endings.push(() => cli.stop('SIGKILL'));
      return cli;
    },
    run: (box, args, options = {}) => stage.start(box.config(), args, options).ended,
    /** The service for one mailbox, once it waits in IDLE with no sweep under way. */
    async watching(box, options = {}) {
      const service = stage.start(box.config(), ['run', '--verbose'], options);
      await until(() => box.proxy.sent(/^IDLE/).length > 0 && service.logged('swept').length >= 2);
      return service;
    },
  };
  return stage;
}

/** Gives each test a `stage`: mailboxes and processes that last as long as it does. */
export const test = plainTest.extend({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern.
  async stage({}, use) {
    const endings = [];
    await use(stageFor(endings));
    for (const end of endings.reverse()) await end();
  },
}).concurrent;
