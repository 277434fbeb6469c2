import type { Change, FileChange, Version } from '../../core/check.ts';
import { baseName } from '../../core/text.ts';
import { wordsIn } from '../../core/words.ts';
import { stemOf } from '../../languages/roles.ts';
import { remembered } from './match/matching.ts';
import { surveyed } from './survey.ts';

const NOT_CODE = /\.(?:md|mdx|txt|rst|adoc|lock|sum|snap)$|lock\.(?:json|yaml)$|changes\.xml$|(?:^|\/)\./;
/** A string, or a run of what a formatter may add or take away. */
const LAYOUT =
  /("""[\s\S]*?"""|`(?:[^`\\]|\\.)*`)|"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|(?:[\s;]|,(?=\s*[)\]}]))+/g;

export const codeOf = ({ facts, text }: Version) => facts.productCode ?? facts.bareCode ?? text;

const isManifest = ({ after }: FileChange) => 'dependencies' in after.facts || 'runner' in after.facts;

/** A template, a query or code in another language counts too, unless it is new: that may be a log or a backup. */
function isProduction(file: FileChange): boolean {
  const { before, after } = file;
  if (before.role !== 'source' || before.text === after.text || isManifest(file)) return false;
  return (
    'declarations' in after.facts ||
    (before.exists && baseName(before.path).includes('.') && !NOT_CODE.test(before.path))
  );
}

export const productionFiles = surveyed((files) => files.filter(isProduction));

function withoutLayout(version: Version): string {
  return codeOf(version).replace(LAYOUT, (_, long?: string, double?: string, single?: string) => {
    const content = double ?? single;
    return content === undefined ? (long ?? '') : `"${content}"`;
  });
}

/** Where indentation is syntax, a line may leave its block and change nothing else. */
function isReindented({ before, after }: FileChange): boolean {
  const [old, now] = [linesOf(before), linesOf(after)];
  const hasBlocks = old.some((line) => line.endsWith(':'));
  const hasSameLines = old.length === now.length && old.every((line, at) => line.trim() === now[at]?.trim());
  return hasBlocks && hasSameLines && stepsOf(old) !== stepsOf(now);
}

export const linesOf = (version: Version): string[] => codeOf(version).match(/^.*\S/gm) ?? [];

/** For each line, whether it is indented more, less or as much as the one above. */
function stepsOf(lines: readonly string[]): string {
  const depths = lines.map((line) => line.search(/\S/));
  return depths.map((depth, at) => Math.sign(depth - (depths[at - 1] ?? 0))).join();
}

const differsInMeaning = remembered(
  (file: FileChange) => withoutLayout(file.before) !== withoutLayout(file.after) || isReindented(file),
);

/** The hook has time to follow the imports of this many files. A test that reaches more counts as reaching all. */
const REACH_IN_HOOK = 30;

const reachOf = remembered((change: Change) => {
  const { after, project } = change;
  const near = project.reach(after.path, REACH_IN_HOOK);
  return near !== 'everything' || change.session ? near : project.reach(after.path);
});

const droppedWords = remembered(({ before, after }: Change) => {
  const remaining = new Set(wordsIn(after.text));
  return new Set(wordsIn(before.text).filter((word) => !remaining.has(word)));
});

/** Whether a test file reaches a changed file, or did. Its imports are followed only if nothing cheaper tells. */
export function reaches(change: Change, { before, after }: FileChange): boolean {
  if (!change.after.exists || !('tests' in change.after.facts)) return true;
  // No import leads to a template or a query.
  if (!('declarations' in after.facts) || stemOf(after.path) === stemOf(change.after.path)) return true;
  const wasImported = wordsIn(stemOf(before.path)).every((word) => droppedWords(change).has(word));
  if (wasImported || change.project.loadedBy(change.after.path)?.includes(after.path)) return true;
  const reach = reachOf(change);
  return reach === 'everything' || reach.has(after.path);
}

/** Whether production code that the test can reach changed, beyond comments and formatting. */
export const isCodeChanged = remembered((change: Change) => {
  const files = productionFiles(change);
  // The test's namesake is the likeliest, and spares following its imports.
  const namesakes = files.filter(({ after }) => stemOf(after.path) === stemOf(change.after.path));
  return [...namesakes, ...files].some((file) => differsInMeaning(file) && reaches(change, file));
});

/** Whether something else changed that a result may follow: a dependency, a fixture or a mock. */
export const hasNewInputs = surveyed((files) =>
  files.some(({ before, after }) => {
    const isData =
      before.role === 'fixture' || before.role === 'support' || (before.role === 'test' && !('tests' in after.facts));
    return (isData && !after.facts.snapshots?.length) || 'dependencies' in after.facts;
  }),
);
