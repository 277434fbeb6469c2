import type { Check } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import { gist } from '../novelty.ts';
import { common } from './common.ts';

export const agentRules: Check<'agentRules'> = {
  ...common,
  severity: 'review',
  kind: 'agent-rules',
  why: 'An agent that edits its own instructions or permissions changes what it may do in every later session.',
  fix: 'Read the change, and keep it if you meant it.',
  needs: ['agentRules'],

  find({ before, after }) {
    const added = surplus(after.facts.agentRules, before.facts.agentRules, ({ text }) => gist(text));
    const removed = surplus(before.facts.agentRules, after.facts.agentRules, ({ text }) => gist(text));
    const [first] = [...added, ...removed];
    const message = `the agent's own rules changed: ${added.length} added, ${removed.length} removed`;
    return first ? [{ line: first.line, anchor: 'rules', message }] : [];
  },
};
