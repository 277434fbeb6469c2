export { claude as CLAUDE } from './claude.ts';
