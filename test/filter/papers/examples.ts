import { PAPER_CLASSIFIERS } from '../../../src/learning/filter/papers.ts';

export function saying(text, others = {}) {
  return { sender: '', source: '', subject: '', header: '', text, markup: '', attachments: [], ...others };
}

export const ham = (text) => ({ input: saying(text), label: 'ham', strong: true });
export const spam = (text) => ({ input: saying(text), label: 'spam', strong: true });

export function taught(name, lessons, background = []) {
  const classifier = PAPER_CLASSIFIERS[name].create();
  for (const example of background) classifier.pretrain(example);
  for (const example of lessons) classifier.learn(example);
  return classifier;
}
