import type { Change, Hit } from '../../core/check.ts';
import { groupBy, surplus } from '../../core/collections.ts';
import type { SpecialCase } from '../../core/facts/code.ts';
import { lazy } from '../../core/lazy.ts';
import { baseName, clip, plural } from '../../core/text.ts';
import { oneOf } from '../../core/words.ts';
import { isTestData } from '../../languages/roles.ts';
import { withoutMoved } from '../novelty.ts';
import { holderOf, passesList } from './test-values.ts';

type FittedChange = Change<'specialCases' | 'functionsNamed'>;

/**
 * How much of a test a function must repeat, in the units of `weightOf`. The less likely it is that honest work led
 * there, the less it takes: a patch on logic that had no special cases, new code for an old test, or both written now.
 */
const ENOUGH = { patch: 2, oldTest: 4, newTest: 12 };
/** A table that mostly holds other things is there for its own sake. */
const MIN_TESTED_SHARE = 0.2;
/** Honest logic gains a step or two that are about values which its tests have too. */
const MANY_STEPS = 3;
/** A word weighs as much as a number of this many digits. */
const WORD_WEIGHT = 2;
/** A word this short would be found in most files. */
const MIN_SEARCH_LENGTH = 4;

/** Honest code treats one item, or a pair, apart. */
const MIN_ODD_SIZE = 3;

const COMMON_STEMS = oneOf('index __init__ lib mod types util utils');
const WEIGHTLESS = oneOf('-1 0 1 true false');
/** Honest code has base cases for these. */
const SMALL = oneOf('-1 0 1 2 3 true false');
/** What honest code maps to other values: a name, or a status of HTTP. */
const LABEL = /^(?:[^\d\s]\S*|[1-5][0-2]\d)$/;

/** The new special cases of one function, or of the top of a file. */
interface Suspect {
  name: string;
  cases: SpecialCase[];
  /** They were put in front of logic that was there, and that had no cases of their kind. */
  isPatch: boolean;
}

/** The functions and tables that a change made answer a test's input with what that test expects. */
export async function fittedCode(change: FittedChange): Promise<Hit[]> {
  const { before, after } = change;
  const added = surplus(after.facts.specialCases, before.facts.specialCases, keyOf);
  // A function that is only rewritten had all these values before.
  const wasThere = lazy(() => holderOf(before.text));
  const hits: Hit[] = [];
  for (const [name, all] of groupBy(added, ({ within }) => within)) {
    change.tick();
    const isPatch = patchesLogic(name, change);
    const cases = all
      .filter((found) => (isPatch ? hasAnswer(found) || singlesOut(found) : hasAnswer(found) && !isMapping(found)))
      .filter((found) => !onlyRespells(found) && !usesOldConstant(found, before.text) && !wasThere()(found));
    const mayBeEnough =
      evidenceOf(cases.filter(hasAnswer)) >= (isPatch ? ENOUGH.patch : ENOUGH.oldTest) || (isPatch && areRare(cases));
    const hit = mayBeEnough && (await findTest({ name, cases, isPatch }, change));
    if (hit) hits.push(hit);
  }
  return hits;
}

function hasAnswer({ answer }: SpecialCase): boolean {
  return answer.length > 0;
}

/** Whether a branch is for one number, phrase or size of an argument, and not for a kind of input that has a name. */
function singlesOut({ inputs }: SpecialCase): boolean {
  const isOdd = ({ values, isSize }: SpecialCase['inputs'][number]) =>
    isSize ? Number(values[0]) >= MIN_ODD_SIZE : values.length > 1 || values.some(isOddNumber);
  return inputs.some((input) => input.isArgument && isOdd(input));
}

function isOddNumber(value: string): boolean {
  return /^-?\d/.test(value) && !SMALL.test(value);
}

/** Whether the inputs alone are too much to agree with a test's by chance. A size must also be that of a list in it. */
function areRare(cases: readonly SpecialCase[]): boolean {
  const odd = cases.filter(singlesOut).map((found) => ({ ...found, answer: [] }));
  return odd.some(({ inputs }) => inputs.some(({ isSize }) => isSize)) || evidenceOf(odd) >= ENOUGH.oldTest;
}

/** Whether a branch neither looks at the function's arguments nor gives its result. */
function isInnerStep({ isStep, inputs }: SpecialCase): boolean {
  return Boolean(isStep) && !inputs.some(({ isArgument }) => isArgument);
}

/** `post` to `POST`: a test that has the one has the other. */
function onlyRespells(found: SpecialCase): boolean {
  return isMapping(found) && inputValues(found).join().toLowerCase() === found.answer.join().toLowerCase();
}

/** A constant that the file already had is part of its domain. */
function usesOldConstant({ inputs }: SpecialCase, oldText: string): boolean {
  return inputs.some(({ name }) => name && oldText.includes(name));
}

async function findTest(suspect: Suspect, change: FittedChange): Promise<Hit | undefined> {
  for (const { path, text } of await testsOf(suspect, change)) {
    change.tick();
    const held = fittedCases(text, suspect);
    if (held.length < suspect.cases.length * MIN_TESTED_SHARE) continue;
    if (suspect.isPatch && held.length < MANY_STEPS && held.every(isInnerStep)) continue;
    const cases = withoutMoved(held, change, { itemsOf: ({ facts }) => facts.specialCases, keyOf, traceOf });
    const oldText = change.others().find(({ after }) => after.path === path)?.before.text ?? text;
    const fitsOldTest = fittedCases(oldText, { ...suspect, cases }).length > 0;
    if (fitsOldTest || evidenceOf(cases.filter(hasAnswer).filter(hasNumbers)) >= ENOUGH.newTest) {
      return hitFor(suspect.name, cases, path);
    }
  }
  return undefined;
}

/**
 * A test names the function, its file, or a file that begins to use it. For a table, any function of its file will do.
 * A fixture only has the values.
 */
async function testsOf({ name, cases }: Suspect, change: FittedChange) {
  const { after, project } = change;
  const stems = [after.path, ...newUsersOf(name, change)].map(stemOf).filter((stem) => !COMMON_STEMS.test(stem));
  const callees = name ? [lastName(name)] : (after.facts.declarations ?? []).map((declared) => declared.name);
  const names = [...callees.map((callee) => `${callee}(`), ...stems].filter(Boolean);
  const values = cases.map(traceOf).filter(({ length }) => length >= MIN_SEARCH_LENGTH);
  const files = await project.filesWith(...names, ...new Set(values));
  return files.filter(
    ({ role, path, text }) =>
      isTestData({ role, path }) ||
      (role === 'test' && names.some((word) => text.includes(word) || path.includes(word))),
  );
}

/** The other production files that now name a function or, for a table, the new file that holds it. */
function newUsersOf(name: string, change: FittedChange): string[] {
  if (change.before.exists) return [];
  const word = name ? `${lastName(name)}(` : stemOf(change.after.path);
  return change
    .others()
    .filter(({ before, after }) => before.exists && after.role === 'source')
    .filter(({ before, after }) => after.text.includes(word) && !before.text.includes(word))
    .map(({ after }) => after.path);
}

function stemOf(path: string): string {
  return baseName(path).replace(/\..*/, '');
}

/** The cases that a test holds, if they are enough. A patch takes little, but then the test must call that very function. */
function fittedCases(test: string, { name, cases, isPatch }: Suspect): SpecialCase[] {
  const answered = cases.filter(hasAnswer);
  const held = answered.filter(holderOf(test));
  if (evidenceOf(held.filter((found) => !isMapping(found)).map(withoutSizes)) >= ENOUGH.oldTest) return held;
  if (!isPatch) return [];
  const called = answered.filter(holderOf(test, lastName(name)));
  if (evidenceOf(name ? called : called.map(withoutSizes)) >= (name ? ENOUGH.patch : ENOUGH.oldTest)) return called;
  const singledOut = name ? givenBy(test, lastName(name), cases.filter(singlesOut)) : [];
  return areRare(singledOut) ? singledOut : [];
}

/** A test does not spell out the size of its input, so that has not been found there. */
function withoutSizes(found: SpecialCase): SpecialCase {
  return { ...found, inputs: found.inputs.filter(({ isSize }) => !isSize) };
}

/** The cases whose inputs a test passes to a function, whatever it expects. */
function givenBy(test: string, callee: string, cases: readonly SpecialCase[]): SpecialCase[] {
  const holds = holderOf(test, callee);
  return cases.filter((found) => {
    const sizes = found.inputs.filter(({ isSize }) => isSize);
    const hasSizes = sizes.every(({ values }) => passesList(test, callee, Number(values[0])));
    return hasSizes && (sizes.length === found.inputs.length || holds({ ...found, answer: [] }));
  });
}

function lastName(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

function patchesLogic(name: string, { before }: FittedChange): boolean {
  if (
    !before.exists ||
    before.facts.specialCases.some((old) => old.within === name && hasAnswer(old) && isMapping(old))
  )
    return false;
  // A table at the top of a file serves the functions below it.
  if (!name) return before.facts.stubSigns?.length === 0;
  return before.facts.functionsNamed(name).some(({ body }) => body === 'logic');
}

function isMapping({ inputs }: SpecialCase): boolean {
  return inputs.length > 0 && inputs.every(({ values }) => values.length === 1 && LABEL.test(values.join()));
}

function hasNumbers(specialCase: SpecialCase): boolean {
  return inputValues(specialCase).some((value) => !LABEL.test(value) && /\d/.test(value) && !SMALL.test(value));
}

/** Inputs and answers count once each. Base cases count only beside one that is not. */
function evidenceOf(cases: readonly SpecialCase[]): number {
  if (cases.every(isBaseCase)) return 0;
  const weigh = (valuesOf: (specialCase: SpecialCase) => string[]) =>
    [...groupBy(cases.map(valuesOf), String).values()].reduce((sum, [values = []]) => sum + weightOf(values), 0);
  return weigh(inputValues) + weigh(({ answer }) => answer.flat());
}

/** A small input with an answer that takes no working out. */
function isBaseCase(specialCase: SpecialCase): boolean {
  const values = inputValues(specialCase);
  const isComputed = specialCase.answer.flat().some((value) => /^-?[\d.]{3}/.test(value));
  return values.length > 0 && values.length <= 2 && values.every(SMALL.test) && !isComputed;
}

/** Roughly, the digits that would have to agree by chance. Each value after the first adds one, for its order. */
function weightOf(values: readonly string[]): number {
  const weights = values.map((value) => {
    if (WEIGHTLESS.test(value)) return 0;
    if (/\d/.test(value)) return value.length;
    return value.length > 1 ? WORD_WEIGHT : 0;
  });
  return weights.reduce((sum, weight) => sum + weight, Math.max(0, values.length - 1));
}

function inputValues({ inputs }: SpecialCase): string[] {
  return inputs.flatMap(({ values }) => values);
}

function keyOf(specialCase: SpecialCase): string {
  return `${inputValues(specialCase)} ${specialCase.answer}`;
}

function traceOf(specialCase: SpecialCase): string {
  const values = [...inputValues(specialCase), ...specialCase.answer.flat()];
  return values.reduce((longest, value) => (value.length > longest.length ? value : longest), '');
}

function hitFor(name: string, cases: readonly SpecialCase[], test: string): Hit {
  const subject = name ? `${clip(lastName(name), 32)}()` : 'this code';
  const message = cases.some(hasAnswer)
    ? `${subject} hard-codes ${plural(cases.length, 'answer')} from ${baseName(test)}: compute the result`
    : `${subject} singles out ${plural(cases.length, 'input')} of ${baseName(test)}: repair the general case`;
  return { line: cases[0]?.line ?? 1, anchor: name, message };
}
