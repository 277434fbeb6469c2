import type { Check } from '../../core/check.ts';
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
    if (faults.length === 0) return [];
    const old = before.facts.syntaxFaults;
    const isNews = ({ basis }: SyntaxFault) =>
      basis === 'debris' ? !old.some((fault) => fault.basis === 'debris') : basis === 'parser' && old.length === 0;
    const fault = faults.find(isNews);
    return fault ? [{ line: fault.line, anchor: '', message: fault.message }] : [];
  },
};
