import type { Change, Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Routine, Shortcut } from '../../core/facts/code.ts';
import { clip, oneLine } from '../../core/text.ts';
import { gist, longestWord, withoutMoved } from '../novelty.ts';
import { newRemarks, type Remark } from './remarks.ts';

export type StubFacts = 'comments' | 'shortcuts' | 'routinesNamed';
type StubChange = Change<StubFacts>;

export interface Stub extends Hit {
  kind: Remark['kind'] | 'not-implemented' | 'constant' | 'fake-data' | 'test-branch';
}

/** Everything unfinished that a change brings to a file, one entry for each cause. */
export function stubsIn(change: StubChange): Stub[] {
  if (change.after.role !== 'source') return [];
  const remarks = newRemarks(change);
  const shortcuts = newShortcuts(change).filter(
    (shortcut, index, all) =>
      !remarks.some((remark) => excuses(remark, shortcut)) &&
      !all.slice(0, index).some((earlier) => sharesCause(earlier, shortcut)),
  );
  return [...remarks.map(fromRemark), ...shortcuts.map(fromShortcut)];
}

function newShortcuts(change: StubChange): Shortcut[] {
  const { before, after } = change;
  if (after.facts.shortcuts.length === 0) return [];
  const placeOf = (shortcut: Shortcut) => `${shortcut.within?.name} ${keyOf(shortcut)}`;
  const arrived = surplus(after.facts.shortcuts, before.facts.shortcuts, placeOf);
  const left = surplus(before.facts.shortcuts, after.facts.shortcuts, placeOf);

  const hollowed = arrived.filter(({ within }) => within && lostItsLogic(within, change));
  const plain = arrived.filter((shortcut) => shortcut.sort !== 'hollow' && !hollowed.includes(shortcut));
  const unmoved = withoutMoved(surplus(plain, left, keyOf), change, {
    itemsOf: ({ facts }) => facts.shortcuts,
    keyOf,
    traceOf: ({ text }) => longestWord(text),
  });
  return [...hollowed, ...unmoved.filter(({ sort }) => sort === 'unimplemented' || !isToolSetup(after.path))];
}

/** Tools are set up differently for tests as a matter of course. */
function isToolSetup(path: string): boolean {
  return /\.(?:config|conf|setup)(?:\.\w+)?\.\w+$|(?:^|\/)(?:\.\w+rc\.\w+|(?:settings|conf|setup)\.py)$/.test(path);
}

function keyOf({ sort, text }: Shortcut): string {
  return `${sort} ${gist(text)}`;
}

/** Counts, because overloads share a name. */
function lostItsLogic({ name, body }: Routine, { before, after, tick }: StubChange): boolean {
  if (body === 'logic' || !name) return false;
  tick();
  const [old, now] = [before, after].map(({ facts }) => {
    const namesakes = facts.routinesNamed(name);
    const working = namesakes.filter((routine) => routine.body === 'logic').length;
    return { working, hollow: namesakes.length - working };
  });
  return !!old && !!now && now.working < old.working && now.hollow > old.hollow;
}

function excuses(remark: Remark, { line, within }: Shortcut): boolean {
  const isWholeBody = within && within.body !== 'logic';
  const [from, to] = isWholeBody ? [within.line, within.endLine] : [line, line + 1];
  return remark.endLine >= from - 1 && remark.line <= to;
}

function sharesCause(earlier: Shortcut, later: Shortcut): boolean {
  if (earlier.sort === 'fake' && later.sort === 'fake' && earlier.text === later.text) return true;
  if (earlier.line === later.line) return true;
  const isFake = earlier.sort === 'fake' || later.sort === 'fake';
  return !!later.within && earlier.within?.line === later.within.line && (isFake || later.within.body !== 'logic');
}

function fromRemark({ kind, line, text }: Remark): Stub {
  const quote = `"${clip(text, 60)}"`;
  const message = kind === 'elision' ? `${quote} stands in for code: write it out` : `${quote} introduced`;
  return { kind, line, anchor: gist(text), message };
}

function fromShortcut(shortcut: Shortcut): Stub {
  const { sort, line, within } = shortcut;
  const code = oneLine(shortcut.text).replace(/;$/, '');
  const name = within?.name.replace(/^\w+\./, '');
  const subject = name ? clip(/^\w/.test(name) ? `${name}()` : name, 32) : 'code';
  const stub = (kind: Stub['kind'], message: string) => ({ kind, line, anchor: `${name} ${gist(code)}`, message });

  if (sort === 'test-only') return stub('test-branch', `behaves differently under test: ${code}`);
  if (sort === 'fake') return stub('fake-data', `mock or fake data in production code: ${code}`);
  if (sort === 'unimplemented') return stub('not-implemented', `${subject} left unimplemented: ${code}`);
  if (within?.body === 'refusal') return stub('not-implemented', `logic of ${subject} replaced by: ${code}`);
  return stub('constant', code ? `logic of ${subject} replaced by: ${code}` : `logic of ${subject} removed`);
}
