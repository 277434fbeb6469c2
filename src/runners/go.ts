import type { Runner } from './runner.ts';

export const go: Runner = { command: /^(?:go test\b|gotestsum |ginkgo )/, flags: { skip: /^-skip=/, pick: /^-run=/ } };
