import type { Rule } from './proxy-link.ts';

const systemFlagsOf = (list: string) => list.split(' ').filter((flag) => /^\\\w/.test(flag));

/** Only system flags are permanent; a keyword is accepted and forgotten (RFC 9051, 7.1, PERMANENTFLAGS). */
export const noKeywords: Rule = {
  command(command) {
    if (!command.name.endsWith('STORE')) return;
    command.text = command.text.replace(/\(([^()]*)\)$/, (_, list) => `(${systemFlagsOf(list).join(' ')})`);
  },
  response: (text) =>
    text.replace(
      /^(\* (?:OK \[PERMANENT|\d+ FETCH [^\r]*?)?FLAGS )\((.*?)\)/,
      (_, start, list) => `${start}(${systemFlagsOf(list).join(' ')})`,
    ),
};
