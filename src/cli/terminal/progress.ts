import { printable } from '../../base/printable.ts';
import type { Progress } from '../../base/progress.ts';
import { fit } from './width.ts';

const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Runs `work` with a line of progress on standard error, if that is a terminal. */
export async function withProgress<T>(work: (progress: Progress) => Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY) return work(() => {});
  let drawnAt = performance.now();
  try {
    return await work((task, done, total) => {
      if (performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      const line = `${printable(task)} ${done}${total === undefined ? '' : ` of ${total}`}`;
      stderr.write(CLEAR_LINE + fit(line, (stderr.columns || 80) - 1).text);
    });
  } finally {
    stderr.write(CLEAR_LINE);
  }
}
