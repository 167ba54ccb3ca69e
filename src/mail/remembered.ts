const MAX_REMEMBERED = 4000;
const LONGEST_KEY = 300;

/** `work`, remembering its answers for short texts. Mail repeats the same few senders, tags and styles. */
export function remembered<T extends NonNullable<unknown> | null>(work: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    if (text.length > LONGEST_KEY) return work(text);
    let answer = answers.get(text);
    if (answer === undefined) {
      if (answers.size === MAX_REMEMBERED) answers.clear();
      // A slice of a message would keep all of it in memory.
      const copy = structuredClone(text);
      answer = work(copy);
      answers.set(copy, answer);
    }
    return answer;
  };
}
