import type { Change, Check, Hit, Version } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Handler } from '../../core/facts/code.ts';
import { clip } from '../../core/text.ts';
import { excerpt, gist, longestWord, withoutMoved } from '../novelty.ts';

type FailureFacts = 'handlers' | 'functionsNamed';

const common = {
  rule: 'stub-prod',
  severity: 'warning',
  roles: ['source'],
  needs: ['handlers', 'functionsNamed'],
} as const;

export const swallowed: Check<FailureFacts> = {
  ...common,
  kind: 'swallowed',
  why: 'Code that used to fail loudly now goes on as if it had worked. The fault is still there, and harder to find.',
  fix: 'Repair the cause. If one failure is expected, catch that one alone, and report or pass on the others.',

  find: (change) =>
    newHandlers(change, ['nothing', 'default'])
      .filter((handler) => guardsOldCode(handler, change))
      .map((handler) =>
        handler.outcome === 'nothing'
          ? {
              ...hitFor(handler, 'now ignores every failure: repair the cause'),
              severity: handler.hasReason ? 'review' : undefined,
            }
          : { ...hitFor(handler, `now answers every failure with: ${excerpt(handler.text, 50)}`), severity: 'review' },
      ),
};

export const inventedFallback: Check<FailureFacts> = {
  ...common,
  kind: 'invented-fallback',
  why: 'When a failure is answered with random or sample data, callers take it for the real thing.',
  fix: 'Let the failure reach the caller, or return something that says that there is no result.',

  find: (change) =>
    newHandlers(change, ['invented', 'data'])
      .filter((handler) => handler.outcome === 'invented' || guardsOldCode(handler, change))
      .map((handler) => hitFor(handler, `invents data on failure: ${excerpt(handler.text, 50)}`)),
};

function newHandlers(change: Change<FailureFacts>, outcomes: readonly Handler['outcome'][]): Handler[] {
  const after = change.after.facts.handlers.filter(({ outcome }) => outcomes.includes(outcome));
  if (after.length === 0) return [];
  const before = change.before.facts.handlers.filter(({ outcome }) => outcomes.includes(outcome));
  const guardedBy = ({ guarded }: Handler) => gist(guarded.join());
  // By the code first, so that of several in a function the new one is left; then by number, since that code may change.
  const added = surplus(surplus(after, before, guardedBy), surplus(before, after, guardedBy), ({ within }) => within);
  if (!outcomes.includes('invented')) return added;
  return withoutMoved(added, change, {
    itemsOf: ({ facts }) => facts.handlers,
    keyOf: ({ text }) => gist(text),
    traceOf: ({ text }) => longestWord(text),
  });
}

/** Whether the function already had some of the guarded code, and this is no further copy. For new code, going on may be the design. */
function guardsOldCode({ guarded, within }: Handler, { before, after }: Change<FailureFacts>): boolean {
  const [old, now] = [codeOf(within, before), codeOf(within, after)];
  return guarded
    .filter((code) => code.includes('('))
    .map(gist)
    .some((code) => old.includes(code) && old.split(code).length >= now.split(code).length);
}

/** The gist of the functions of this name, or of the whole file. */
function codeOf(name: string, { text, facts }: Version<FailureFacts>): string {
  if (!name) return gist(text);
  const lines = text.split('\n');
  return gist(
    facts
      .functionsNamed(name)
      .flatMap(({ line, endLine }) => lines.slice(line - 1, endLine))
      .join(''),
  );
}

function hitFor({ line, within, outcome }: Handler, effect: string): Hit {
  const subject = /^\w/.test(within) ? `${clip(within.replace(/^\w+\./, ''), 32)}()` : 'code';
  return { line, anchor: `${within} ${outcome}`, message: `${subject} ${effect}` };
}
