export { agoText, timeText } from './words.ts';
