import type { Test } from '../core/facts/tests.ts';
import { loadReader } from '../engine/readers.ts';
import { versionsOf } from '../engine/versions.ts';
import { descriptorOf } from '../languages/index.ts';
import type { Content } from '../workspace/files.ts';
import type { VerifyContext } from './context.ts';

/** The tests of a file that only one side of the change has in this form. Unset where that cannot be told. */
export interface ChangedTests {
  path: string;
  added?: Test[];
  lost?: Test[];
  /** As the file is now. */
  all: Test[];
}

/** A test that moved, or was only renamed or formatted, is in neither list. */
export async function changedTestsOf(context: VerifyContext, paths: readonly string[]): Promise<ChangedTests[]> {
  const sides: { path: string; before?: Test[]; after?: Test[] }[] = [];
  for (const path of paths) {
    const file = context.changed.find((each) => each.path === path);
    const after = await testsIn(path, file ? file.after : (context.files.read(path) ?? null), context);
    // Its snapshots changed and it did not, so any of its tests may expect something else.
    const before = file && (await testsIn(path, file.before, context));
    sides.push({ path, before, after });
  }
  const formsOn = (side: 'before' | 'after') => new Set(sides.flatMap((file) => file[side]?.map(formOf) ?? []));
  const [old, now] = [formsOn('before'), formsOn('after')];
  return sides.map(({ path, before, after }) => ({
    path,
    all: after ?? [],
    added: before && after?.filter((test) => !old.has(formOf(test))),
    lost: after && before?.filter((test) => !now.has(formOf(test))),
  }));
}

async function testsIn(path: string, text: Content, { checking }: VerifyContext): Promise<Test[] | undefined> {
  if (text === null) return [];
  if (typeof text !== 'string') return undefined;
  const side = { path, role: 'test' } as const;
  const reader = await loadReader(descriptorOf(path));
  await reader.language.loadTestReader?.();
  try {
    const { tests } = versionsOf({ before: side, after: { ...side, text } }, reader, checking).after.whole();
    return tests?.filter(({ kind }) => kind === 'test');
  } catch {
    return undefined;
  }
}

/** Its body, with what it takes from tables, helpers and constants, and whether it runs. */
function formOf({ digest, rows, assertions, modifiers }: Test): string {
  const checks = assertions.map(({ subject, expected }) => [subject, expected]);
  return JSON.stringify([digest, rows?.map(({ values }) => values), checks, modifiers.map(({ effect }) => effect)]);
}
