import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { toldToStop } from '../src/cli/signals.ts';
import { CLI, type Stage } from './stage.ts';

/** Keeps the service and its review page running on the demo mailbox until Ctrl-C. */
export async function showReviewPage({ config }: Stage) {
  console.log(
    '\nOpen this link to review the demo mailbox. The log of the service follows it, and Ctrl-C ends the demo.\n',
  );
  const service = spawn(process.execPath, [CLI, 'run', '--web', '--port', '0', '--config', config], {
    stdio: 'inherit',
  });
  void toldToStop().then(() => service.kill());
  const [status] = await once(service, 'exit');
  process.exitCode = status ?? 1;
}
