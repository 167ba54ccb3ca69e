import type { Command } from 'commander';

/** Options that every command takes. */
export interface GlobalOptions {
  config?: string;
  state?: string;
}

/** A command's work. Returning `false` means that an account or file failed. */
export type Action<Options> = (args: string[], options: Options & GlobalOptions) => Promise<boolean>;

/** Gives `command` its examples and its action, which is loaded only when it runs so that start-up stays quick. */
export function define<Options>(
  command: Command,
  examples: string[],
  load: () => Promise<{ action: Action<Options> }>,
): void {
  command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  mailsweep ${example}`).join('\n')}`);
  command.action(async () => {
    const { action } = await load();
    if (!(await action(command.args, command.optsWithGlobals() as Options & GlobalOptions))) process.exitCode = 1;
  });
}
