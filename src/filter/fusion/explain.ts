import type { Excerpt } from '../../mail/excerpt.ts';
import type { Evidence } from '../classifier.ts';
import { UNSPACED } from './features.ts';
import { VIEW_NAMES, type ViewName, viewsOf } from './views.ts';

/** What a person reads as one thing: a word, an address, a link, a few ideographs. */
const PIECE = new RegExp(`[${UNSPACED}]{1,4}|[^\\s${UNSPACED}]{1,60}`, 'gu');
const PUNCTUATION_AROUND = /^[<(["']+|[>)\]"',.;]+$/g;

/**
 * A feature is a fragment, such as four characters or a word and a comma. So each one's share of the score, from
 * `sharesOf`, goes to the pieces of text in which it begins and ends.
 */
export function weighPieces(excerpt: Excerpt, sharesOf: (name: ViewName) => Map<number, number>): Evidence[] {
  const found = new Map<string, Evidence>();
  const views = viewsOf(excerpt);
  for (const name of VIEW_NAMES) {
    const { scan, text } = views[name];
    const where = name === 'header' ? 'header' : 'body';
    const pieceAt = new Array<Evidence | undefined>(text.length);
    for (const { 0: piece, index } of text.matchAll(PIECE)) {
      const feature = piece.replace(PUNCTUATION_AROUND, '') || piece;
      const key = `${where} ${feature.toLowerCase()}`;
      const evidence = found.get(key) ?? { feature, where, weight: 0 };
      found.set(key, evidence);
      pieceAt.fill(evidence, index, index + piece.length);
    }

    const shares = sharesOf(name);
    const slots = new Int32Array(2 * text.length);
    const spans: number[] = [];
    slots.subarray(0, scan(text, slots, spans)).forEach((slot, index) => {
      const ends = spans.slice(2 * index, 2 * index + 2).flatMap((at) => pieceAt[at] ?? []);
      for (const evidence of ends) evidence.weight += (shares.get(slot) ?? 0) / ends.length;
      // A feature counts once, however often it occurs.
      shares.delete(slot);
    });
  }
  return [...found.values()].filter(({ feature }) => /[\p{L}\p{N}]/u.test(feature));
}
