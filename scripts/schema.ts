// Writes accounts.schema.json from the validator. Usage: npx tsx scripts/schema.ts
import { writeFileSync } from 'node:fs';
import { jsonSchema } from '../src/config/json-schema.ts';

writeFileSync(new URL('../accounts.schema.json', import.meta.url), `${JSON.stringify(jsonSchema(), null, 2)}\n`);
