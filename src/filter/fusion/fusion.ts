import type { Caution } from '../../config/account.ts';
import type { Classifier, ClassifierFactory, Evidence, Example, Excerpt, Verdict } from '../classifier.ts';
import { Features, SLOT_BITS } from './features.ts';

const STAMPS = /^(?:x-spam|x-microsoft|x-forefront|x-keywords|x-mozilla|status|date)[^\n]*\n(?:[ \t][^\n]*\n)*/gim;
const headerOf = (excerpt: Excerpt) => excerpt.header.replace(STAMPS, '').slice(0, 4000);
const bodyOf = (excerpt: Excerpt) => `${excerpt.subject}\n${excerpt.text}\n${excerpt.attachments.join('\n')}`;
const VIEWS = [
  { where: 'header', kind: 'grams', textOf: headerOf },
  { where: 'header', kind: 'words', textOf: headerOf },
  { where: 'body', kind: 'grams', textOf: (excerpt: Excerpt) => bodyOf(excerpt).slice(0, 3000) },
  { where: 'body', kind: 'words', textOf: bodyOf },
] as const;
const MARGINS: Record<Caution, number> = { low: 0, normal: 0.05, high: 0.15, highest: 0.3 };
const features = new Features();

class Fusion implements Classifier {
  /** For each slot of each view, a weight and how sure it is. */
  readonly #table = new Float32Array((2 * VIEWS.length) << SLOT_BITS);
  #hamScores: number[] = [];

  constructor(saved?: unknown) {
    if (saved === undefined) return;
    const { table, hamScores } = saved as { table: string; hamScores: number[] };
    if (Buffer.from(this.#table.buffer).write(table, 'base64') !== this.#table.byteLength) throw new Error('Damaged');
    this.#hamScores = [...hamScores];
  }

  #score(excerpt: Excerpt, target = 0): number {
    const table = this.#table;
    let sum = 0;
    let total = 1e-9;
    VIEWS.forEach((view, index) => {
      features[view.kind](view.textOf(excerpt));
      const slots = features.slots.subarray(0, features.size);
      const base = (2 * index) << SLOT_BITS;
      const scale = 1 / Math.sqrt(slots.length || 1);
      let margin = 0;
      let variance = 0;
      for (const slot of slots) {
        margin += scale * (table[base + 2 * slot] ?? 0);
        variance += scale * scale * (1 - (table[base + 2 * slot + 1] ?? 0));
      }
      sum += margin * Math.min(slots.length, 300);
      total += Math.min(slots.length, 300);
      if (target === 0 || target * margin >= 1) return;
      const rate = 1 / (variance + 0.1);
      for (const slot of slots) {
        const at = base + 2 * slot;
        const doubt = scale * (1 - (table[at + 1] ?? 0));
        table[at] = (table[at] ?? 0) + (target - margin) * rate * doubt;
        table[at + 1] = (table[at + 1] ?? 0) + rate * doubt * doubt;
      }
    });
    return sum / total;
  }

  judge(excerpt: Excerpt, caution: Caution): Verdict {
    const score = this.#score(excerpt);
    const cut = Math.max(0.6 / (1 + this.#hamScores.length / 100), 0.1) + MARGINS[caution];
    return { score, cut, spam: score > cut };
  }

  learn({ excerpt, label }: Example): void {
    const score = this.#score(excerpt, label === 'spam' ? 1 : -1);
    if (label === 'ham') this.#hamScores = [...this.#hamScores.slice(-999), score];
  }

  pretrain({ excerpt, label }: Example): void {
    this.#score(excerpt, label === 'spam' ? 1 : -1);
  }

  explain(excerpt: Excerpt, count: number): Evidence[] {
    const found: Evidence[] = [];
    VIEWS.forEach(({ kind, where, textOf }, index) => {
      if (kind !== 'words') return;
      const text = textOf(excerpt);
      features.trace = (slot, start, end) => {
        const weight = this.#table[((2 * index) << SLOT_BITS) + 2 * slot] ?? 0;
        found.push({ feature: text.slice(start, end), where, weight });
      };
      features.words(text);
      features.trace = undefined;
    });
    found.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
    const left = { spam: count, ham: count };
    return found.filter(({ weight }) => weight !== 0 && left[weight > 0 ? 'spam' : 'ham']-- > 0);
  }

  save(): unknown {
    return { table: Buffer.from(this.#table.buffer).toString('base64'), hamScores: this.#hamScores };
  }
}

export const fusion: ClassifierFactory = { revision: 1, create: (saved) => new Fusion(saved) };
