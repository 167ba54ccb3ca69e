import type { Command } from 'commander';

export function defineFiles(_program: Command): void {}
