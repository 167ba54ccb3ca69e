import type { JSONPath } from 'jsonc-parser';
import { closestMatch } from 'leven';
import type { core } from 'zod/mini';
import { isInSecret, type Problem } from './problem.ts';
import { accountSchema, configSchema, oauthSchema } from './schema.ts';

/** What other mail programs call our keys. */
const SYNONYMS: Record<string, string[]> = {
  user: ['username', 'login', 'email', 'address'],
  password: ['pass', 'passwd', 'pwd'],
  host: ['server', 'hostname', 'imaphost'],
  tls: ['ssl', 'secure', 'security', 'starttls', 'encryption'],
  ca: ['cert', 'certificate', 'cafile'],
  schedule: ['cron', 'interval'],
  junkFolder: ['junk', 'spam', 'spamfolder'],
  allow: ['whitelist', 'allowlist'],
  block: ['blacklist', 'blocklist', 'deny'],
  timeoutSeconds: ['timeout'],
};

/** Puts what the validator found into words. */
export function schemaProblems(issues: core.$ZodIssue[]): Problem[] {
  return issues.flatMap((issue): Problem[] => {
    const path = issue.path.map((step) => (typeof step === 'number' ? step : String(step)));
    if (issue.code !== 'unrecognized_keys')
      return [{ path, words: `${path.length ? '' : 'the file '}${issue.message}` }];
    if (isInSecret(path)) return [{ path, words: 'must have just one key: "env", "file" or "command"' }];
    return issue.keys.map((key) => ({ path: [...path, key], words: `is not a known key: ${adviceOn(key, path)}` }));
  });
}

function adviceOn(key: string, path: JSONPath): string {
  const known = keysAt(path);
  const plain = key.toLowerCase().replace(/[\s_-]/g, '');
  const spellings = new Map(
    known.flatMap((right) => [right.toLowerCase(), ...(SYNONYMS[right] ?? [])].map((spelling) => [spelling, right])),
  );
  const exact = spellings.get(plain);
  if (exact) return `did you mean "${exact}"?`;
  if (key === 'share') return "it belongs in each account that shares, as accounts may be different people's";
  if (Object.hasOwn(accountSchema.shape, key)) {
    return `it belongs directly in an account${key === 'name' ? '' : ', or in "defaults"'}`;
  }
  if (Object.hasOwn(configSchema.shape, key)) return 'it belongs at the top level';
  if (Object.hasOwn(oauthSchema.shape, key)) return 'it belongs in "oauth"';
  const closest = closestMatch(plain, [...spellings.keys()], {
    maxDistance: Math.max(2, Math.floor(plain.length / 3)),
  });
  return closest ? `did you mean "${spellings.get(closest)}"?` : `the keys here are ${known.join(', ')}`;
}

function keysAt(path: JSONPath): string[] {
  if (path.length === 0) return Object.keys(configSchema.shape);
  if (path.at(-1) === 'oauth') return Object.keys(oauthSchema.shape);
  return Object.keys(accountSchema.shape).filter((key) => !['name', 'share'].includes(key) || path[0] === 'accounts');
}
