import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Outcome } from '../../src/evaluate/measures.ts';
import type { Label } from '../../src/filter/classifier.ts';
import type { Message } from './corpus.ts';

type Run = (words: string[], input?: Buffer) => string;

interface Peer {
  program: string;
  cut: number;
  start(run: Run): void;
  score(run: Run, raw: Buffer): number;
  learn(run: Run, raw: Buffer, label: Label, score: number): void;
}

const OSB = '<osb unique microgroom>';
const CRM_BYTES = 60_000;
const CRM_MARGIN = 10;
const crmLearn = (label: Label): string[] => [`-{ learn ${OSB} (${label}.css) }`];
const CRM_CLASSIFY = `-{ isolate (:s:); { classify ${OSB} (spam.css | ham.css) (:s:) }; output /:*:s:/ }`;
const BOGO = ['-C', '-d', '.'];

export const PEERS: Record<string, Peer> = {
  CRM114: {
    program: 'crm',
    cut: 0,
    start: (run) => [run(crmLearn('ham')), run(crmLearn('spam'))],
    score: (run, raw) => Number(/pR: +(\S+)/.exec(run([CRM_CLASSIFY], raw.subarray(0, CRM_BYTES)))?.[1]),
    learn(run, raw, label, score) {
      if ((label === 'spam' ? score : -score) < CRM_MARGIN) run(crmLearn(label), raw.subarray(0, CRM_BYTES));
    },
  },
  bogofilter: {
    program: 'bogofilter',
    cut: 0.99,
    start: (run) => run([...BOGO, '-n']),
    score: (run, raw) => Number.parseFloat(run([...BOGO, '-TT'], raw)),
    learn: (run, raw, label) => run([...BOGO, label === 'spam' ? '-s' : '-n'], raw),
  },
};

/** Classifies each message and then teaches its label, from an empty database. */
export function replayPeer(peer: Peer, messages: Message[]): Outcome[] {
  const cwd = mkdtempSync(join(tmpdir(), 'mailsweep-peer-'));
  const run: Run = (words, input) => spawnSync(peer.program, words, { cwd, input, encoding: 'latin1' }).stdout;
  try {
    peer.start(run);
    return messages.map(({ label, path, read }) => {
      const raw = read();
      const score = peer.score(run, raw);
      if (Number.isNaN(score)) throw new Error(`${peer.program} gave no score for ${path}`);
      peer.learn(run, raw, label, score);
      return { label, score, cut: peer.cut, spam: score > peer.cut };
    });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
