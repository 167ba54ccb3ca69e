import type { Command } from 'commander';

export function defineSweeping(_program: Command): void {}
