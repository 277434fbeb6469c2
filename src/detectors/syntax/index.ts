import type { Check } from '../../core/check.ts';
import { Undecidable } from '../../core/errors.ts';
import type { SyntaxFault } from '../../core/facts/code.ts';

export const syntax: Check<'syntaxFaults'> = {
  rule: 'syntax',
  kind: 'broken',
  severity: 'error',
  why: 'A file that does not parse fails everything that loads it, and every further edit builds on the damage.',
  fix: 'Repair the file at the reported line before doing anything else. A lost bracket can lie above that line.',
  roles: ['source', 'test', 'support'],
  needs: ['syntaxFaults'],

  find({ before, after }) {
    const faults = after.facts.syntaxFaults;
    const fault = faults.find(({ basis }) => basis !== 'dialect') ?? faults[0];
    if (!fault || !after.exists) return [];
    const old = (before.exists && before.facts.syntaxFaults) || [];
    const had = (...bases: SyntaxFault['basis'][]) => old.some(({ basis }) => bases.includes(basis));

    if (fault.basis === 'unsure' && had('unsure')) return [];
    if (mayBeValid(fault, old, before.text))
      throw new Undecidable('the file uses syntax that the parser does not know');
    if (fault.basis === 'dialect' && old.length > 0) return [];
    const needsBaseline = fault.basis === 'dialect' || fault.basis === 'data';
    if (needsBaseline && !before.exists) throw new Undecidable(`may be another dialect: ${fault.message}`);
    // A parser stops at its first error, or is misled by it, so an old one hides what came after.
    const wasBroken = fault.basis === 'marker' ? had('marker') : had('marker', 'parser', 'data');
    if (wasBroken) throw new Undecidable('the file did not parse before the change either');
    return [{ line: fault.line, anchor: '', message: fault.message + hint(fault, before.text, after.text) }];
  },
};

/** A suspect that the baseline parsed with is cleared. */
function mayBeValid({ basis, suspects = [] }: SyntaxFault, old: readonly SyntaxFault[], before: string): boolean {
  return basis === 'unsure' || suspects.some((line) => old.length > 0 || !before.includes(line));
}

/** A lost bracket is noticed far from where it was lost. A change that lies elsewhere is the place to look. */
function hint({ line, message }: SyntaxFault, before: string, after: string): string {
  const [old, now] = [before.split('\n'), after.split('\n')];
  const first = now.findIndex((text, index) => text !== old[index]) + 1;
  const last = now.findLastIndex((text, index) => text !== old[index + old.length - now.length]) + 1;
  const isElsewhere = line < first - 2 || line > Math.max(first, last) + 2;
  return before && isElsewhere && !message.includes('(see line') ? ` (the change starts at line ${first})` : '';
}
