import type { Caution } from '../config/account.ts';

export type Label = 'ham' | 'spam';

/** The bounded part of a message that classifiers see and lessons keep. */
export interface Excerpt {
  /** The `From` address in lower case, or empty. */
  sender: string;
  /** The mailing list, or else the sender (its `@domain`, if the rest is a serial number): its mail is alike. */
  source: string;
  subject: string;
  /** The fields that tell who sent it and how it came, one a line and one character a byte. No dates or verdicts. */
  header: string;
  /** What a reader sees, without markup. */
  text: string;
  /** The start of the HTML source, if there is any. */
  markup: string;
  /** The name and type of each attachment. */
  attachments: string[];
}

export interface Example {
  excerpt: Excerpt;
  label: Label;
  /** The owner corrected the filter, rather than let something stand. */
  strong: boolean;
}

export interface Verdict {
  /** Higher is more like spam. */
  score: number;
  cut: number;
  spam: boolean;
}

export interface Evidence {
  /** Readable text, such as a word or a piece of a header. */
  feature: string;
  where: 'header' | 'body';
  /** Positive for spam, negative for ham. */
  weight: number;
}

/** What every classifier implements. The same examples in the same order give the same verdicts. */
export interface Classifier {
  judge(excerpt: Excerpt, caution: Caution): Verdict;
  learn(example: Example): void;
  /** Learns from a corpus of other people's mail, before any lesson. */
  pretrain(example: Example): void;
  /** The features that weighed most, up to `count` each way, heaviest first. */
  explain(excerpt: Excerpt, count: number): Evidence[];
  /** Plain JSON that the classifier's factory takes back. */
  save(): unknown;
}

export interface ClassifierFactory {
  /** Raised whenever a saved model stops being valid, so that it is rebuilt from the lessons. */
  revision: number;
  /** Throws if `saved` is not what `save` gave. */
  create(saved?: unknown): Classifier;
}
