/** What is still running this long after a stop, such as a password command, is not waited for. */
const LINGER_MS = 500;

/** Resolves on SIGINT or SIGTERM. The handlers stay, since a library raises the signal again after its own clean-up. */
export function toldToStop(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}

export function exitSoon(): void {
  setTimeout(() => process.exit(), LINGER_MS).unref();
}
