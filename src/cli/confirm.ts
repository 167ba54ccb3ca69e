import { Failure } from '../base/failure.ts';
import { printable } from '../base/printable.ts';

/** Asks before something that cannot be undone, and throws unless the answer is yes. */
export async function confirm(warning: string, ifDeclined: string): Promise<void> {
  if (!process.stdin.isTTY) {
    throw new Failure('usage', { code: 'needs-yes', cause: warning, remedy: 'Add --yes to go ahead' });
  }
  const prompts = await import('@clack/prompts');
  const answer = await prompts.confirm({ message: `${printable(warning)}. Go ahead?`, initialValue: false });
  if (answer !== true) throw new Failure('permanent', { code: 'cancelled', cause: ifDeclined });
}
