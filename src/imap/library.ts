import { createRequire } from 'node:module';
import type * as Main from 'imapflow';
import type * as Names from 'imapflow/lib/special-use.js';
import type * as Tools from 'imapflow/lib/tools.js';

// The CommonJS build loads in half the time, and shares its character set tables with mailparser.
const require = createRequire(import.meta.url);

export const { ImapFlow } = require('imapflow') as typeof Main;
export const { specialUse } = require('imapflow/lib/special-use.js') as typeof Names;
export const { hasCapability } = require('imapflow/lib/tools.js') as typeof Tools;
