import type { Command } from 'commander';

export function defineSetUp(_program: Command): void {}
