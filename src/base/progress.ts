/** Told how far a long task has come. `total` is absent where it is not known in advance. */
export type Progress = (task: string, done: number, total?: number) => void;
