import type { Link, Rule } from './proxy-link.ts';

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

/** Announces exactly these capabilities. The server behind must have them, or the client must not use them. */
export const announces = (capabilities: string): Rule => ({
  response: (text) => text.replace(/^(\* |\S+ OK \[)CAPABILITY [^\]]*/, `$1CAPABILITY ${capabilities}`),
});

/** Only these special uses show in a listing. */
export const marksOnly = (...uses: string[]): Rule => ({
  response: (text) =>
    text.replace(/^(\* LIST \()(.*?)\)/, (_, start, list) => {
      const hidden = (flag: string) => /^\\(Junk|Trash|Sent|Drafts|Archive)$/.test(flag) && !uses.includes(flag);
      return `${start}${list
        .split(' ')
        .filter((flag) => !hidden(flag))
        .join(' ')})`;
    }),
});

export const refuses = (pattern: RegExp, answer: string): Rule => ({
  command: (command) => pattern.test(command.text) && Object.assign(command, { answer }),
});

export const wrongSizes: Rule = {
  response: (text) =>
    text.replace(/^(\* \d+ FETCH [^\r]*?RFC822\.SIZE )(\d+)/, (_, start, size) => start + (3 * size + 1)),
};

export const inboxInMixedCase: Rule = {
  response: (text) => text.replace(/^(\* (?:LIST \(.*?\) "."|STATUS)) "?INBOX"?(?= |$)/, '$1 "Inbox"'),
};

/** Chosen header fields come back in another spelling than the message has. */
export const alteredHeaderFields: Rule = {
  response: (text) =>
    /^\* \d+ FETCH [^\r]*HEADER\.FIELDS/.test(text) ? text.replace(/^[\w-]+:.*/gm, (line) => line.toLowerCase()) : text,
};

function uidsIn(set: string) {
  return set.split(',').flatMap((range) => {
    const [first, last = first] = range.split(':').map(Number);
    return Array.from({ length: last - first + 1 }, (_, n) => first + n);
  });
}

/** COPYUID pairs the wrong messages, against RFC 4315, 3. */
export const crossedCopyUids: Rule = {
  response: (text) =>
    text.replace(/^(\S+ OK \[COPYUID \d+ \S+ )([\d:,]+)/, (_, start, set) => start + uidsIn(set).reverse().join(',')),
};

/** RFC 9738 at its least forgiving: a search gives the newest `limit` results, and a longer list of UIDs is refused. */
export const messageLimit = (limit: number): Rule => ({
  command(command) {
    const set = /^UID (?:FETCH|STORE|COPY|MOVE|EXPUNGE) ([\d:,]+)(?: |$)/.exec(command.text)?.[1];
    if (set && uidsIn(set).length > limit) command.answer = `NO [MESSAGELIMIT ${limit}] Too many messages`;
  },
  response: (text) =>
    text.startsWith('* SEARCH ') ? `* SEARCH ${text.split(' ').slice(2).slice(-limit).join(' ')}` : text,
});

/** Only the newest `size` messages of a folder show, so older ones slide back into view as newer ones leave. */
export function newestOnly(size: number): Rule {
  const hidden = new WeakMap<Link, number>();
  return {
    command(command, link) {
      if (command.name !== 'UID SEARCH') return;
      const count = hidden.get(link) ?? 0;
      const shift = (range: string) => range.replace(/\d+/g, (number) => String(Number(number) + count));
      const shifted = command.text.replace(/(?<!UID) \d+:[\d*]+/, shift);
      command.text = count > 0 ? `${shifted} ${count + 1}:*` : shifted;
    },
    response(text, command, link) {
      const [, number, kind] = /^\* (\d+) (EXISTS|EXPUNGE|FETCH)/.exec(text) ?? [];
      if (!kind)
        return text.replace(/^(\* STATUS .*MESSAGES )(\d+)/, (_, start, count) => start + Math.min(count, size));
      if (kind === 'EXISTS' && /SELECT|EXAMINE/.test(command?.name))
        hidden.set(link, Math.max(0, Number(number) - size));
      const shown = Number(number) - hidden.get(link);
      return shown > 0 || kind === 'EXISTS' ? text.replace(number, String(shown)) : null;
    },
  };
}

/** 163.com gives no UIDNEXT, in STATUS or on opening a folder. */
export const noUidNext: Rule = {
  response: (text) =>
    text.startsWith('* OK [UIDNEXT') ? null : text.replace(/^(\* STATUS .*?)(?: UIDNEXT \d+|UIDNEXT \d+ )/, '$1'),
};

/** Each message's items come in as many FETCH responses as `pieces` makes of them (RFC 9051, 7.5.2). */
export const splitsFetch = (pieces: (uid: string, facts: string, body: string) => string[]): Rule => ({
  response(text) {
    const [, start, uid, facts, body] = /^(\* \d+ FETCH )\((UID \d+) ([^\r]*?) (BODY\[.*)\)$/s.exec(text) ?? [];
    if (!start) return text;
    const responses = pieces(uid, facts, body).map((items) => `${start}(${items})`);
    return responses.join('\r\n') || null;
  },
});
