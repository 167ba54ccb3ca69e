export type Label = 'ham' | 'spam';

export interface Example<Input> {
  input: Input;
  label: Label;
  /** The owner corrected the filter, rather than let something stand. */
  strong: boolean;
  /** How much of a lesson it is, up to 1. */
  worth?: number;
  /** Mail from its source has been learnt with this label before. */
  familiar?: boolean;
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
export interface Classifier<Input> {
  /** `caution` is how many steps to raise the cut by. */
  judge(input: Input, caution: number): Verdict;
  learn(example: Example<Input>): void;
  /** Learns from a corpus of other people's mail, before any lesson. */
  pretrain(example: Example<Input>): void;
  /** The features that weighed most, up to `count` each way, heaviest first. */
  explain(input: Input, count: number): Evidence[];
  /** Plain JSON that the classifier's factory takes back. */
  save(): unknown;
}

export interface ClassifierFactory<Input> {
  /** Raised whenever a saved model stops being valid, so that it is rebuilt from the lessons. */
  revision: number;
  /** Throws if `saved` is not what `save` gave. */
  create(saved?: unknown): Classifier<Input>;
}

/** Adds up the weights of each different feature, and gives up to `count` each way, heaviest first. */
export function heaviest(evidence: Evidence[], count: number): Evidence[] {
  const left = { spam: count, ham: count };
  const found = new Map<string, Evidence>();
  for (const piece of evidence) {
    const key = `${piece.where} ${piece.feature.toLowerCase()}`;
    const before = found.get(key);
    found.set(key, before ? { ...before, weight: before.weight + piece.weight } : piece);
  }
  return [...found.values()]
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .filter(({ weight }) => weight !== 0 && left[weight > 0 ? 'spam' : 'ham']-- > 0);
}

/** Classifiers of whatever `read` turns into their input. A message is often judged and then learnt, and is read once. */
export function reading<Message, Input>(
  read: (message: Message) => Input,
  factory: ClassifierFactory<Input>,
): ClassifierFactory<Message> {
  const create = (saved?: unknown): Classifier<Message> => {
    const classifier = factory.create(saved);
    let last: { message: Message; input: Input } | undefined;
    const inputOf = (message: Message): Input => {
      if (last?.message !== message) last = { message, input: read(message) };
      return last.input;
    };
    return {
      judge: (message, caution) => classifier.judge(inputOf(message), caution),
      learn: (example) => classifier.learn({ ...example, input: inputOf(example.input) }),
      pretrain: (example) => classifier.pretrain({ ...example, input: inputOf(example.input) }),
      explain: (message, count) => classifier.explain(inputOf(message), count),
      save: () => classifier.save(),
    };
  };
  return { revision: factory.revision, create };
}
