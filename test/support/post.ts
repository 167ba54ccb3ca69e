import { FIRST_NAMES, HAM, LAST_NAMES, SPAM } from './phrases.ts';

export interface Draft {
  /** A bare address. */
  from: string;
  to: string;
  subject: string;
  text: string;
  /** Replaces or adds fields; `null` leaves one out. */
  headers: Record<string, string | null>;
  /** The INTERNALDATE, and the time in the header. Left out, the server stamps the message on arrival. */
  date?: Date;
  flags?: string[];
}

export interface Message extends Draft {
  raw: Buffer;
}

/** Makes up mail. The same seed gives the same text, and no two messages of one seed have the same identity. */
export class Post {
  #state: number;
  #serial = 0;
  #seed: number;
  #to: string;

  constructor(seed = 1, to = 'ann@example.org') {
    this.#seed = seed;
    this.#state = seed;
    this.#to = to;
  }

  #below(limit: number) {
    this.#state = (Math.imul(this.#state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  #pick(choices: string[]) {
    return choices[this.#below(choices.length)];
  }

  #prose({ topics, subjects, sentences }: typeof HAM) {
    const topic = this.#pick(topics);
    const fill = (choices: string[]) => this.#pick(choices).replace(/(?<!\d)%/, topic);
    return { subject: fill(subjects), lines: Array.from({ length: 5 + this.#below(4) }, () => fill(sentences)) };
  }

  #compose(name: string, usual: Omit<Draft, 'to'>, given: Partial<Draft>): Message {
    const draft = { to: this.#to, ...usual, ...given, headers: { ...usual.headers, ...given.headers } };
    const domain = draft.from.split('@').at(-1);
    const id = `${this.#below(2 ** 32).toString(36)}.${this.#seed}.${++this.#serial}`;
    const time = (draft.date ?? new Date()).toUTCString().replace('GMT', '+0000');
    const relay = `mail.${domain} (mail.${domain} [192.0.2.${1 + this.#below(250)}])`;
    const fields = {
      'Return-Path': `<${draft.from}>`,
      Received: `from ${relay}\n\tby mx.example.org (Postfix) with ESMTPS id ${id};\n\t${time}`,
      'Message-ID': `<${id}@${domain}>`,
      Date: time,
      From: name ? `${name} <${draft.from}>` : draft.from,
      To: draft.to,
      Subject: draft.subject,
      'MIME-Version': '1.0',
      ...draft.headers,
    };
    const header = Object.entries(fields).flatMap(([field, value]) => (value === null ? [] : `${field}: ${value}\n`));
    return { ...draft, raw: Buffer.from(`${header.join('')}\n${draft.text}\n`.replace(/\r?\n/g, '\r\n')) };
  }

  /** Good mail, from an address that has not written before unless `from` is given. */
  ham(given: Partial<Draft> = {}) {
    const [first, last] = [this.#pick(FIRST_NAMES), this.#pick(LAST_NAMES)];
    const { subject, lines } = this.#prose(HAM);
    const from = `${first}.${last}${this.#serial}@${this.#pick(HAM.domains)}`.toLowerCase();
    const text = `Hi Ann,\n\n${lines.join('\n')}\n\nBest wishes,\n${first}`;
    const headers = { 'Content-Type': 'text/plain; charset=utf-8', 'User-Agent': this.#pick(HAM.mailers) };
    return this.#compose(`${first} ${last}`, { from, subject, text, headers }, given);
  }

  /** Blatant spam, from an address that has not written before unless `from` is given. */
  spam(given: Partial<Draft> = {}) {
    const domain = this.#pick(SPAM.domains);
    const { subject, lines } = this.#prose(SPAM);
    const link = `<a href="http://${domain}/buy?id=${this.#below(1e6)}">CLICK HERE</a>`;
    const text = `<html><body><font color="red">\n${lines.join('<br>\n')}\n</font>${link}</body></html>`;
    const headers = { 'Content-Type': 'text/html', 'X-Mailer': this.#pick(SPAM.mailers), 'X-Priority': '1' };
    const from = `offers${this.#serial}@${domain}`;
    return this.#compose(this.#pick(SPAM.senders), { from, subject, text, headers }, given);
  }

  /** The same text sent once more, under a new Message-ID and Received. */
  again({ raw }: { raw: Buffer }) {
    const id = `again.${this.#seed}.${++this.#serial}`;
    const received = `Received: from relay.example.net by mx.example.org id ${id}; ${new Date().toUTCString()}\r\n`;
    const text = raw.toString('latin1').replace(/^Message-ID:.*(\r\n[ \t].*)*/im, `Message-ID: <${id}@example.net>`);
    return { raw: Buffer.from(received + text, 'latin1') };
  }
}
