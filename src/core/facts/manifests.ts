export type { ToolingFacts as ManifestFacts } from './tooling.ts';
