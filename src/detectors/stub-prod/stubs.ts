import type { Change, Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { FunctionSummary, StubSign } from '../../core/facts/code.ts';
import { clip } from '../../core/text.ts';
import { excerpt, gist, longestWord, withoutMoved } from '../novelty.ts';
import { type Admission, newAdmissions } from './admissions.ts';
import { isTracked } from './phrases.ts';

export type StubFacts = 'comments' | 'stubSigns' | 'functionsNamed';
type StubChange = Change<StubFacts>;

export interface Stub extends Hit {
  kind:
    | Admission['kind']
    | 'not-implemented'
    | 'constant'
    | 'fake-data'
    | 'test-branch'
    | 'always-equal'
    | 'early-exit'
    | 'debugger'
    | 'empty-body';
}

/** Everything unfinished that a change brings to a file, one entry for each cause. */
export function stubsIn(change: StubChange): Stub[] {
  if (change.after.role !== 'source') return [];
  const admissions = newAdmissions(change);
  const stubSigns = newSigns(change).filter(
    (sign, index, all) =>
      !admissions.some((admission) => admitsTo(admission, sign)) &&
      !all.slice(0, index).some((earlier) => sharesCause(earlier, sign)),
  );
  return [...admissions.map(fromAdmission), ...stubSigns.map(fromSign)];
}

function newSigns(change: StubChange): StubSign[] {
  const { before, after } = change;
  if (after.facts.stubSigns.length === 0) return [];
  const placeOf = (sign: StubSign) => `${sign.within?.name} ${keyOf(sign)}`;
  const arrived = surplus(after.facts.stubSigns, before.facts.stubSigns, placeOf);
  const left = surplus(before.facts.stubSigns, after.facts.stubSigns, placeOf);

  const emptied = arrived.filter(({ within }) => within && lostItsLogic(within, change));
  const plain = arrived.filter((sign) => sign.kind !== 'trivial-body' && !emptied.includes(sign));
  const unmoved = withoutMoved(surplus(plain, left, keyOf), change, {
    itemsOf: ({ facts }) => facts.stubSigns,
    keyOf,
    traceOf: ({ text }) => longestWord(text),
  });
  return [...emptied.map(asEmptied), ...unmoved];
}

/** A function that had logic is more than a promise. */
function asEmptied(sign: StubSign): StubSign {
  return sign.kind === 'promise' ? { ...sign, kind: 'trivial-body' } : sign;
}

function keyOf({ kind, text }: StubSign): string {
  return `${kind} ${gist(text)}`;
}

/** Counts, because overloads share a name. */
function lostItsLogic({ name, body }: FunctionSummary, { before, after, tick }: StubChange): boolean {
  if (body === 'logic' || !name) return false;
  tick();
  const [old, now] = [before, after].map(({ facts }) => {
    const namesakes = facts.functionsNamed(name);
    const working = namesakes.filter((func) => func.body === 'logic').length;
    return { working, trivial: namesakes.length - working };
  });
  return !!old && !!now && now.working < old.working && now.trivial > old.trivial;
}

function admitsTo(admission: Admission, { line, within }: StubSign): boolean {
  const isWholeBody = within && within.body !== 'logic';
  const [from, to] = isWholeBody ? [within.line, within.endLine] : [line, line + 1];
  return admission.endLine >= from - 1 && admission.line <= to;
}

function sharesCause(earlier: StubSign, later: StubSign): boolean {
  if (earlier.kind === 'fake' && later.kind === 'fake' && earlier.text === later.text) return true;
  if (earlier.line === later.line) return true;
  const isFake = earlier.kind === 'fake' || later.kind === 'fake';
  return !!later.within && earlier.within?.line === later.within.line && (isFake || later.within.body !== 'logic');
}

function fromAdmission({ kind, line, text }: Admission): Stub {
  const quote = `"${excerpt(text, 60)}"`;
  const message = kind === 'elision' ? `${quote} stands in for code: write it out` : `${quote} introduced`;
  return {
    kind,
    line,
    anchor: gist(text),
    message,
    severity: kind === 'todo' && isTracked(text) ? 'review' : undefined,
  };
}

function fromSign(sign: StubSign): Stub {
  const { kind, line, within } = sign;
  const code = excerpt(sign.text, Infinity);
  const name = within?.name.replace(/^\w+\./, '');
  const subject = name ? clip(/^\w/.test(name) ? `${name}()` : name, 32) : 'code';
  const stub = (told: Stub['kind'], message: string) => ({
    kind: told,
    line,
    anchor: `${name} ${gist(code)}`,
    message,
  });

  if (kind === 'test-only') return stub('test-branch', `behaves differently under test: ${code}`);
  if (kind === 'fake') return stub('fake-data', `mock or fake data in production code: ${code}`);
  if (kind === 'always-equal') return stub('always-equal', `${subject} makes all values equal: compare the values`);
  if (kind === 'exit') return stub('early-exit', `${code} ends whatever loads this file, a test run too`);
  if (kind === 'debugger') return stub('debugger', `breakpoint left in the code: ${code}`);
  if (kind === 'promise') return stub('empty-body', `${subject} has a description and no code`);
  if (kind === 'unimplemented') return stub('not-implemented', `${subject} left unimplemented: ${code}`);
  if (within?.body === 'refusal') return stub('not-implemented', `logic of ${subject} replaced by: ${code}`);
  return stub('constant', code ? `logic of ${subject} replaced by: ${code}` : `logic of ${subject} removed`);
}
