import { redact } from './secrets.ts';

/**
 * What can help: waiting (`temporary`), new credentials (`login`), a correction to the command line or config
 * (`usage`), or something else that only a person can do (`permanent`).
 */
export type FailureKind = 'temporary' | 'login' | 'usage' | 'permanent';

/** What a terminal, the page and `add` each put in their own way: a command, a key of the config, or another try. */
export type Mention = { command: string } | { key: string; value?: string } | { retry: true };

/** What to do. It is a sentence of its own, or starts in lower case to follow the cause after a colon. */
export type Remedy = string | (string | Mention)[];

/** What went wrong, as plain data. */
export interface Fault {
  /** For programs, such as `no-config`. Callers decide by this or by the kind, never by the words. */
  code: string;
  /** What happened, in lower case and without a full stop. */
  cause: string;
  remedy?: Remedy;
  /** How many milliseconds the server asked us to stay away. */
  retryAfter?: number;
  /** Where an error that was not foreseen arose. */
  stack?: string;
}

/** An error that was foreseen. Its `message` is the cause and the remedy, as a terminal shows them. */
export class Failure extends Error implements Fault {
  readonly kind: FailureKind;
  readonly code: string;
  override readonly cause: string;
  readonly remedy: Remedy | undefined;
  readonly retryAfter: number | undefined;

  constructor(kind: FailureKind, fault: Fault) {
    super(faultText(fault));
    this.kind = kind;
    this.code = fault.code;
    this.cause = fault.cause;
    this.remedy = fault.remedy;
    this.retryAfter = fault.retryAfter;
  }
}

/** Writes a remedy with mentions in it: advice`Check ${{ key: 'host' }}`. */
export function advice(texts: TemplateStringsArray, ...mentions: (string | Mention)[]): (string | Mention)[] {
  return texts.flatMap((text, index) => [text, mentions[index] ?? '']).filter((part) => part !== '');
}

export function mentionText(mention: Mention): string {
  if ('retry' in mention) return 'The next sweep tries again';
  if ('command' in mention) return `"${mention.command}"`;
  return mention.value ? `"${mention.key}": "${mention.value}"` : `"${mention.key}"`;
}

export function faultText({ cause, remedy = [] }: Fault, show = mentionText): string {
  const text = [remedy].flat().reduce<string>((all, part) => all + (typeof part === 'string' ? part : show(part)), '');
  return text ? `${cause}${/^\p{Ll}/u.test(text) ? ':' : '.'} ${text}` : cause;
}

/** Any error as plain data. One that was not foreseen has the code `unexpected`, and may quote anything. */
export function faultOf(error: unknown): Fault {
  if (error instanceof Failure) {
    const { code, cause, remedy, retryAfter } = error;
    return { code, cause, remedy, retryAfter };
  }
  const stack = error instanceof Error ? error.stack?.match(/^ +at .*/gm)?.join('\n') : undefined;
  return { code: 'unexpected', cause: redact(`unexpected ${String(error)}`), stack: stack && redact(stack) };
}

export function kindOf(error: unknown): FailureKind {
  return error instanceof Failure ? error.kind : 'permanent';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or library error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
