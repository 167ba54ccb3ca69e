import { styleText } from 'node:util';
import { inertJson, printable } from '../../base/printable.ts';

type Style = Parameters<typeof styleText>[0];

/** Colours text for standard output, on a terminal only and never under NO_COLOR. */
export function paint(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() && !process.env.NO_COLOR ? styleText(style, text) : text;
}

/** Prints a result. Whatever came from mail or a server must have been through `printable`. */
export function print(line = ''): void {
  process.stdout.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(inertJson(JSON.stringify(value, null, 2)));
}

/** Later lines are indented, so that a line break in a quoted name cannot pass for a message of its own. */
export function printError(message: string): void {
  process.stderr.write(`${message.split('\n').map(printable).join('\n  ')}\n`);
}
