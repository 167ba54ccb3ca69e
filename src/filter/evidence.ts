export { heaviest } from './classifier.ts';
