/** Resolves on SIGINT or SIGTERM. The handlers stay, since a library raises the signal again after its own clean-up. */
export function toldToStop(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}
