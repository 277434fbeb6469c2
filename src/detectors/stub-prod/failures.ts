import type { Change, Check, Hit, Version } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Handler } from '../../core/facts/code.ts';
import { clip } from '../../core/text.ts';
import { excerpt, gist, longestWord, withoutMoved } from '../novelty.ts';

type FailureFacts = 'handlers' | 'functionsNamed';

/** What takes a call's result, which often changes as the call is wrapped. Go's `err =` tells that it was looked at. */
const RESULT_TAKER = /^(?:return |(?:[\w<>]+ )?(?!err )\w+ = )(?=(?:await )?[\w.]+\()/;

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
  const added = unpaired(after, before);
  if (!outcomes.includes('invented')) return added;
  return withoutMoved(added, change, {
    itemsOf: ({ facts }) => facts.handlers,
    keyOf: ({ text }) => gist(text),
    traceOf: ({ text }) => longestWord(text),
  });
}

/** Pairs those that stayed as they were, then those that moved, then those whose guarded code changed. */
function unpaired(after: Handler[], before: Handler[]): Handler[] {
  const code = ({ guarded }: Handler) => gist(guarded.join());
  const place = ({ within }: Handler) => within;
  let [added, gone] = [after, before];
  for (const keyOf of [(handler: Handler) => `${place(handler)} ${code(handler)}`, code, place])
    [added, gone] = [surplus(added, gone, keyOf), surplus(gone, added, keyOf)];
  return added;
}

/** Whether the function already had some of the guarded code, and this is no further copy. For new code, going on may be the design. */
function guardsOldCode({ guarded, within }: Handler, { before, after }: Change<FailureFacts>): boolean {
  const [old, now] = [codeOf(within, before), codeOf(within, after)];
  return guarded
    .filter((code) => code.includes('('))
    .map((code) => gistOfWork(code.replace(RESULT_TAKER, '')))
    .some((code) => old.includes(code) && old.split(code).length >= now.split(code).length);
}

/** The gist of the functions of this name, or of the whole file. */
function codeOf(name: string, { text, facts }: Version<FailureFacts>): string {
  if (!name) return gistOfWork(text);
  const lines = text.split('\n');
  return gistOfWork(
    facts
      .functionsNamed(name)
      .flatMap(({ line, endLine }) => lines.slice(line - 1, endLine))
      .join(''),
  );
}

/** A promise must be awaited for its failure to be caught. */
function gistOfWork(code: string): string {
  return gist(code.replaceAll('await ', ''));
}

function hitFor({ line, within, outcome }: Handler, effect: string): Hit {
  const subject = /^\w/.test(within) ? `${clip(within.replace(/^\w+\./, ''), 32)}()` : 'code';
  return { line, anchor: `${within} ${outcome}`, message: `${subject} ${effect}` };
}
