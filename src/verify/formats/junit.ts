import type { Case } from '../runners/runner.ts';
import { elementsNamed, xmlRoot } from './xml.ts';

type Attributes = Partial<Record<'name' | 'classname' | 'file' | 'line', string>>;

/** Each runner says in its own way which test a `testcase` is. */
export function junitCases(text: string | undefined, identify: (test: Attributes) => Omit<Case, 'state'>): Case[] {
  if (!text) return [];
  return elementsNamed('testcase', xmlRoot(text)).map((test): Case => {
    const identity = identify(test.attributes);
    const [fault] = [...elementsNamed('failure', test), ...elementsNamed('error', test)];
    if (!fault) return { ...identity, state: elementsNamed('skipped', test).length > 0 ? 'skipped' : 'passed' };
    return { state: 'failed', message: fault.attributes.message || fault.text, detail: fault.text, ...identity };
  });
}
