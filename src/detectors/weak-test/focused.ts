import type { Check } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import { culprits, modified } from './modifiers.ts';
import { hitOn, nameOf, ON_TESTS, oncePerLine } from './report.ts';

export const focused: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'focused',
  severity: 'error',
  why: 'While one test is focused, the runner skips the others and still reports success.',
  fix: 'Take the focus off, and pick tests with a filter on the command line instead.',

  find(change) {
    const found = culprits(
      modified(change, 'only'),
      ({ now, before }) => surplus(now, before, ({ effect }) => effect)[0],
    );
    return oncePerLine(
      found.map(({ owner, modifier }) =>
        hitOn(owner, modifier.line, `focused by ${modifier.text}: only ${nameOf(owner)} runs`),
      ),
    );
  },
};
