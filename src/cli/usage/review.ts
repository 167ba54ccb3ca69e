import type { Command } from 'commander';

export function defineReview(_program: Command): void {}
