import type { FileChange, TrackedFinding } from '../core/check.ts';
import type { Test } from '../core/facts/tests.ts';
import { addedTests } from '../detectors/weak-test/index.ts';
import { type FileVerdict, judge } from '../engine/judge.ts';
import type { ParsedChange } from '../engine/parsed-change.ts';
import type { Content } from '../workspace/files.ts';
import { absorb, forTests } from './earlier.ts';
import type { Library } from './library.ts';
import type { Tracked } from './state.ts';
import { displace, sketch, type Visit } from './visit.ts';

/** Earlier forms of the tests that a file's baseline lacks. No diff shows one of these being weakened. */
interface Drafts {
  /** As they were at the first shell command after they were written. */
  run: Test[];
  /** As they are now, having met no shell command yet. */
  unrun: Test[];
}

/** Adds what the file's new tests have lost since they were run to its verdict, and keeps the forms of newer ones. */
export async function compareWithDrafts(visit: Visit, library: Library, file: Tracked, verdict: FileVerdict) {
  const reading = await library.readingOf(file);
  if (!reading) {
    // Stashing or undoing the whole file repairs nothing, and takes no test that is to be missed later.
    if (file.drafts) displaceWarnings(file);
    file.undone = file.drafts && true;
    return;
  }
  const added = addedIn(reading);
  if (added.length === 0 && !file.drafts && !file.inherited) return;

  const key = JSON.stringify(['drafts', visit.session.id, reading.before.path, sketch(reading.before.text)]);
  const run = runForms(file, visit.cache.get<Drafts>(key)) ?? (await inheritedForms(visit, library, file, reading));
  const change = between(run, added, reading);
  if (run.length > 0) {
    const losses = await judge(change, library.othersThan(file), forTests(library.bench));
    const findings = losses.findings
      .filter(({ kind }) => !file.undone || kind !== 'test-removed')
      .map((finding): TrackedFinding => ({ ...finding, severity: 'warning' }));
    absorb(verdict, { ...losses, findings });
  }

  const unrun = run.length > 0 ? addedIn(change) : added;
  const isEmpty = run.length + unrun.length === 0;
  if (!isEmpty) visit.cache.set(key, { run, unrun } satisfies Drafts);
  file.drafts = isEmpty ? undefined : visit.event.kind === 'shell' ? 'run' : 'unrun';
}

function runForms(file: Tracked, stored: Drafts | undefined): Test[] | undefined {
  if (stored && file.drafts) return file.drafts === 'run' ? [...stored.run, ...stored.unrun] : stored.run;
  // Findings that go because their drafts did have not been repaired.
  displaceWarnings(file);
  return undefined;
}

function displaceWarnings({ findings }: Tracked): void {
  displace({ findings: findings?.filter(({ draft, severity }) => draft && severity === 'warning') });
}

/** Someone else's uncommitted tests have had their run. */
async function inheritedForms({ cache }: Visit, library: Library, file: Tracked, { before }: ParsedChange) {
  const { inherited } = file;
  const text = inherited && cache.get<Content>(inherited.key);
  if (!inherited || !text) return [];
  const then = await library.against(inherited.baselines[0] ?? null).readAs(file, text);
  // Under a baseline that has moved on, some of them may no longer be new.
  return then.before.text === before.text ? addedIn(then) : [];
}

function addedIn(change: FileChange): Test[] {
  const hasTests = change.before.facts.tests && change.after.facts.tests;
  return hasTests ? addedTests(change as FileChange<'tests'>, () => {}) : [];
}

/** The change from earlier forms of tests to their present ones, as if nothing else were in the file. */
function between(earlier: Test[], present: Test[], reading: ParsedChange): ParsedChange {
  return {
    ...reading,
    before: { ...reading.before, role: 'test', exists: true, facts: { tests: earlier } },
    after: { ...reading.after, facts: { tests: present } },
    supplies: (fact) => fact === 'tests',
  };
}
