import { parseArgs } from 'node:util';
import { setStage } from './stage.ts';
import { tellStory } from './story.ts';
import { showReviewPage } from './web.ts';

const { web } = parseArgs({ options: { web: { type: 'boolean' } } }).values;
const stage = await setStage();
try {
  await tellStory(stage);
  if (web) await showReviewPage(stage);
} finally {
  await stage.close();
}
