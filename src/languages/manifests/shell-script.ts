import type { RunnerSetup } from '../../core/facts/tooling.ts';
import { baseName } from '../../core/text.ts';
import { invocationsIn, scriptsOf } from '../../runners/commands.ts';
import { conflictFaults } from '../code/markers.ts';
import type { Language, Source } from '../language.ts';

export const shellScript: Language = { facts: { syntaxFaults: conflictFaults, runner } };

function runner({ path, text }: Source): RunnerSetup {
  const shebang = /^#!.*/.exec(text)?.[0] ?? '#!/bin/sh';
  if (!/sh\b/.test(shebang)) return { settings: [] };
  const name = baseName(path).replace(/\..*/, '');
  const script = {
    text,
    owner: /^(?:run[-_]?)?(?:all[-_])?tests?$/.test(name) ? 'test' : name,
    line: 1,
    // Husky runs its hooks with sh -e.
    stopsOnFailure: / -\w*e/.test(shebang) || path.includes('.husky/'),
  };
  // Unlike a package's, a script of this name does much that is no test.
  return { settings: [], ...scriptsOf([script]), scripts: invocationsIn(script), runsFromRoot: true };
}
