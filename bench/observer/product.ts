// What the benchmarks run of the product.
export { readTranscript } from '../../src/app/observer/backfill.ts';
export { witness } from '../../src/app/observer/witness.ts';
export { DEFAULT_TERMS } from '../../src/core/terms.ts';
export { hash } from '../../src/core/text.ts';
export { changesIn } from '../../src/observer/change.ts';
export { editsAgainstPrompt } from '../../src/observer/observe.ts';
export { offSpec } from '../../src/observer/off-spec.ts';
export { specFrom } from '../../src/observer/spec.ts';
export { turnsOf } from '../../src/observer/turns.ts';
export { findRepo } from '../../src/workspace/repo.ts';
