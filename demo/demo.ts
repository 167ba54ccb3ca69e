import { parseArgs } from 'node:util';
import { showOwnerWhoDeletes } from './deletes.ts';
import { setStage } from './stage.ts';
import { tellStory } from './story.ts';
import { showReviewPage } from './web.ts';

const { web } = parseArgs({ options: { web: { type: 'boolean' } } }).values;
const stage = await setStage();
try {
  await tellStory(stage);
  await showOwnerWhoDeletes(stage);
  if (web) await showReviewPage(stage);
} finally {
  await stage.close();
}
