// What the benchmarks run of the product.

export { DEFAULT_POLICY } from '../../src/core/policy.ts';
export { hash } from '../../src/core/text.ts';
export { changesIn } from '../../src/observer/compare/change.ts';
export { editsAgainstPrompt } from '../../src/observer/compare/observe.ts';
export { offSpec } from '../../src/observer/compare/off-spec.ts';
export { specFrom } from '../../src/observer/compare/spec.ts';
export { turnsOf } from '../../src/observer/compare/turns.ts';
export { readTranscript } from '../../src/observer/records/backfill.ts';
export { recordEvent } from '../../src/observer/records/record-event.ts';
export { findRepo } from '../../src/workspace/repo.ts';
