import type { Command } from 'commander';

export function defineEvaluation(_program: Command): void {}
