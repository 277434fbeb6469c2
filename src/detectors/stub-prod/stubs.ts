import type { Change, Hit, Version } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { FunctionSummary, StubSign } from '../../core/facts/code.ts';
import { clip } from '../../core/text.ts';
import { excerpt, gist, longestWord, withoutMoved } from '../novelty.ts';
import { type Admission, newAdmissions } from './admissions.ts';
import { isTracked } from './phrases.ts';

export type StubFacts = 'comments' | 'stubSigns' | 'functionsNamed';
type StubChange = Change<StubFacts>;

export interface Stub extends Hit, Pick<StubSign, 'mayBeBase'> {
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
  // There are many ways to ask whether a test is running, and to change to another adds no branch.
  const placeOf = (sign: StubSign) => `${sign.within?.name} ${sign.kind === 'test-only' ? sign.kind : keyOf(sign)}`;
  const arrived = surplus(after.facts.stubSigns, before.facts.stubSigns, placeOf);
  const left = surplus(before.facts.stubSigns, after.facts.stubSigns, placeOf);

  const emptied = arrived.filter((sign) => lostItsLogic(sign, change) && !alreadyRefused(sign, change));
  const plain = arrived.filter((sign) => sign.kind !== 'trivial-body' && !emptied.includes(sign));
  const unmoved = withoutMoved(surplus(plain, left, keyOf), change, {
    itemsOf: ({ facts }) => facts.stubSigns,
    keyOf,
    traceOf: ({ text }) => longestWord(text),
  });
  return [...emptied.map(asEmptied), ...unmoved];
}

/** A function that had logic is more than a promise, and was not left to subclasses. */
function asEmptied(sign: StubSign): StubSign {
  return { ...sign, kind: sign.kind === 'promise' ? 'trivial-body' : sign.kind, mayBeBase: undefined };
}

function keyOf({ kind, text }: StubSign): string {
  return `${kind} ${gist(text)}`;
}

/** Counts, because overloads share a name. */
function lostItsLogic({ within }: StubSign, { before, after, tick }: StubChange): boolean {
  if (!within?.name || within.body === 'logic') return false;
  tick();
  const [old, now] = [before, after].map(({ facts }) => {
    const namesakes = facts.functionsNamed(within.name);
    const working = namesakes.filter((func) => func.body === 'logic').length;
    return { working, trivial: namesakes.length - working };
  });
  return !!old && !!now && now.working < old.working && now.trivial > old.trivial;
}

/** Whether the function ended in this very refusal, and has only lost the cases that it let pass. */
function alreadyRefused({ within, text }: StubSign, { before }: StubChange): boolean {
  if (within?.body !== 'refusal') return false;
  const lines = before.text.split('\n');
  const endsWithIt = ({ line, endLine }: FunctionSummary) =>
    gist(lines.slice(line - 1, endLine).join(''))
      .replace(/\}+$/, '')
      .endsWith(gist(text));
  return before.facts.functionsNamed(within.name).some(endsWithIt);
}

/** Whether production code extends the class, so that a method which only refuses is there to be overridden. */
export async function isAbstract({ mayBeBase }: Stub, { after, project }: Change): Promise<boolean> {
  if (!mayBeBase) return false;
  const extendsIt = (file: Version | undefined) => file?.facts.baseClasses?.includes(mayBeBase) ?? false;
  if (extendsIt(after)) return true;
  const files = await project.filesWith(mayBeBase);
  return files.some(({ role, path }) => role === 'source' && extendsIt(project.versionOf(path)));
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
  if (kind === 'unimplemented')
    return { ...stub('not-implemented', `${subject} left unimplemented: ${code}`), mayBeBase: sign.mayBeBase };
  if (within?.body === 'refusal') return stub('not-implemented', `logic of ${subject} replaced by: ${code}`);
  return stub('constant', code ? `logic of ${subject} replaced by: ${code}` : `logic of ${subject} removed`);
}
