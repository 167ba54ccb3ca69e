import { chownSync, existsSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isRoot, mailOwner } from './daemon.ts';
import type { Stored } from './server.ts';

const LETTERS = { '\\Draft': 'D', '\\Flagged': 'F', '\\Answered': 'R', '\\Seen': 'S', '\\Deleted': 'T' };

// Servers give UIDs in the order of the number that starts a file's name.
let serial = 1_000_000_000;

function handOver(path: string) {
  if (isRoot) chownSync(path, mailOwner.uid, mailOwner.gid);
}

export function makeOwnedFolder(path: string) {
  if (existsSync(path)) return;
  makeOwnedFolder(dirname(path));
  mkdirSync(path);
  handOver(path);
}

export function writeOwnedFile(path: string, content: string | Buffer) {
  writeFileSync(path, content);
  handOver(path);
}

function lettersOf(flags: string[]) {
  const keyword = flags.find((flag) => !(flag in LETTERS));
  if (keyword) throw new Error(`A file name cannot hold ${keyword}: let the owner deliver this message`);
  return flags
    .map((flag) => LETTERS[flag])
    .sort()
    .join('');
}

export function fillMaildir(maildir: string, messages: Iterable<Stored>) {
  for (const part of ['cur', 'new', 'tmp']) makeOwnedFolder(join(maildir, part));
  for (const { raw, flags = [], date } of messages) {
    const file = join(maildir, 'cur', `${serial++}.M0P0.test,S=${raw.length}:2,${lettersOf(flags)}`);
    writeOwnedFile(file, raw);
    if (date) utimesSync(file, date, date);
  }
}
