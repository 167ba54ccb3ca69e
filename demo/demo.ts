import { setStage } from './stage.ts';
import { tellStory } from './story.ts';

const stage = await setStage();
try {
  await tellStory(stage);
} finally {
  await stage.close();
}
