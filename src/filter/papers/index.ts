import type { ClassifierName } from '../../config/account.ts';
import type { ClassifierFactory } from '../classifier.ts';
import { baggingTree } from './bagging-tree.ts';
import { baggingVote } from './bagging-vote.ts';
import { chiSquare } from './chi-square.ts';
import { languageModel } from './language-model.ts';
import { naiveBayes } from './naive-bayes.ts';
import { weightedNaiveBayes } from './weighted-naive-bayes.ts';

/** They share their words and counts, so they share a revision. */
const revision = 2;

/** The classifiers of two papers from the TREC 2005 spam track. See docs/papers.md. */
export const PAPER_CLASSIFIERS: Record<Exclude<ClassifierName, 'fusion'>, ClassifierFactory> = {
  'language-model': { revision, create: (saved) => languageModel('incoming', saved) },
  'interpolated-language-model': { revision, create: (saved) => languageModel('background', saved) },
  'chi-square': { revision, create: chiSquare },
  'naive-bayes': { revision, create: naiveBayes },
  'weighted-naive-bayes': { revision, create: weightedNaiveBayes },
  'bagging-vote': { revision, create: baggingVote },
  'bagging-tree': { revision, create: baggingTree },
};
