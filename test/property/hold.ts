export class BrokenPromise extends Error {
  constructor(
    readonly promise: number,
    how: string,
  ) {
    super(`Promise ${promise} is broken: ${how}`);
  }
}

export function hold(promise: number, kept: unknown, subject: { name: string }, otherwise: string): asserts kept {
  if (!kept) throw new BrokenPromise(promise, `${subject.name} ${otherwise}`);
}
