import type { Check } from '../../core/check.ts';
import { assertionRemoved } from './assertion-removed.ts';
import { copies } from './copies.ts';
import { disabled } from './disabled.ts';
import { expectations } from './expected.ts';
import { focused } from './focused.ts';
import { following } from './followed.ts';
import { loosened } from './loosened.ts';
import { setUpFiles } from './set-up-files.ts';
import { inlineSnapshots, snapshotFiles } from './snapshots.ts';
import { suspect } from './suspect.ts';
import { testRemoved } from './test-removed.ts';
import { unreachable } from './unreachable.ts';
import { vacuous } from './vacuous.ts';

export { addedTests, changedExpectations, gainsChecks } from './match/values.ts';

export const testChecks: readonly Check[] = [
  disabled,
  focused,
  testRemoved,
  assertionRemoved,
  loosened,
  vacuous,
  unreachable,
  snapshotFiles,
  inlineSnapshots,
  copies,
  setUpFiles,
  suspect,
  expectations,
].map(following);
