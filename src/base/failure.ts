/**
 * What can help: waiting (`temporary`), new credentials (`login`), a correction to the command line or config
 * (`usage`), or something else that only a person can do (`permanent`).
 */
export type FailureKind = 'temporary' | 'login' | 'usage' | 'permanent';

/** An error whose message is written for the user: what happened, and what to do. */
export class Failure extends Error {
  readonly kind: FailureKind;
  /** How many milliseconds the server asked us to stay away. */
  readonly retryAfter: number | undefined;

  constructor(kind: FailureKind, message: string, retryAfter?: number) {
    super(message);
    this.kind = kind;
    this.retryAfter = retryAfter;
  }
}

export function kindOf(error: unknown): FailureKind {
  return error instanceof Failure ? error.kind : 'temporary';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or library error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
