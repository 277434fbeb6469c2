// The steps of a session that can make the hook say something new, for a run that is about replies and not about time.
import type { Step } from './prepare.ts';

const MAY_RUN_TESTS = /\b(test|tests|vitest|jest|pytest|check|ci)\b(?![./_])/;
const ONLY_LOOKS = /^(grep|rg|find|ls|cat|head|tail|wc|gh|git (status|diff|log|show))\b/;

export function tellingSteps(steps: Step[]): Step[] {
  const turns: Step[][] = [[]];
  for (const step of steps) {
    if (step.kind === 'prompt') turns.push([]);
    turns.at(-1)?.push(step);
  }
  const kept = turns.filter((turn) => turn.some(changesFiles)).flat();
  return kept.filter((step) => step.kind !== 'command' || changesFiles(step) || mayRunTests(step.command));
}

function changesFiles(step: Step): boolean {
  if (step.kind === 'edit' || (step.kind === 'command' && step.commits)) return true;
  return Object.keys({ ...step.writes, ...step.arrivals }).length > 0;
}

function mayRunTests(command: string): boolean {
  return MAY_RUN_TESTS.test(command) && !ONLY_LOOKS.test(command);
}
