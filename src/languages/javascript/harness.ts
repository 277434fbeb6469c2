import type { Tampering } from '../../core/facts/tooling.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import type { Source } from '../language.ts';
import {
  conditionsOf,
  enclosing,
  isBesideFailingExit,
  type Reach,
  type TamperingSearch,
  tamperingIn,
} from '../tooling/tampering.ts';

const FUNCTION = /^(?:arrow_function|function_(?:expression|declaration)|method_definition)$/;
/** Files that a runner loads besides its tests, wherever they are. */
const HARNESS_WORDS = ['setup', 'teardown', 'reporter', 'environment', 'preload', 'test', 'jest', 'mocha', 'matchers'];
/** Names that only code for a runner has, whatever its file is called. */
const RUNNER_NAMES = [
  ...['mochaHooks', 'mochaGlobal', 'handleTestEvent', 'numFailedTest', 'onRunComplete', 'onTestRunEnd'],
  ...['expect.extend', 'EqualityTester', 'this.currentTest', 'Assertion.prototype', 'Assertion.overwrite'],
];
/** A callback that the runner or the process is sure to call. */
const HOOK =
  /^(?:(?:test\.)?(?:before|after)(?:All|Each)?|describe|it|test|process\.(?:on|once|prependListener)\(\s*['"](?:exit|beforeExit)['"]|set(?:Timeout|Immediate))[(,]/;
const HOOK_NAME =
  /^(?:(?:global)?(?:setup|teardown)|mochaGlobal\w+|(?:before|after)(?:All|Each)?|on(?:RunComplete|Finished|TestRunEnd|End|Exit))$/i;
const RUNNER_OBJECT = /currentTest|task\.result|testInfo|event\.test|numFail|Runner|Cypress\./;
const BUILT_IN =
  /^['"]?(?:toBe(?:CloseTo|Truthy|Falsy|Null|Defined|Undefined|InstanceOf|(?:Greater|Less)Than\w*)?|to(?:Strict)?Equal|toMatch(?:Object|(?:Inline)?Snapshot)?|toContain(?:Equal)?|toThrow(?:Error)?|toHave(?:Length|Property|Been\w*Called\w*))\b/;

const REPLACED_ASSERT: TamperingSearch = {
  sort: 'matcher',
  cues: ['equal = ', 'ok = ', 'assert['],
  pattern: /(?<![\w.])assert(?:\.strict)?(?:\.(?:ok|\w*[eE]qual)|\[\w+\]) = /g,
};

/** These have cues that an ordinary test lacks, or are small: every edit of a test runs them. */
const IN_TESTS: readonly TamperingSearch[] = [
  {
    sort: 'status',
    cues: ['.exit'],
    pattern: /\b(?:process|Deno)\.(?:(?:exit|reallyExit)\(0?\)|exitCode = 0\b)/g,
    reach: endsRun,
  },
  { sort: 'matcher', cues: ['expect.extend'], pattern: /\bexpect\.extend(?=\()/g, reach: overridesMatcher },
  {
    sort: 'matcher',
    cues: ['equalitytester'],
    pattern: /\badd(?:Custom)?EqualityTesters?(?=\()/g,
    reach: comparesNothing,
  },
  REPLACED_ASSERT,
  { sort: 'outcome', cues: ['expectedstatus'], pattern: /\.expectedStatus = \w+\.status/g },
];

/** Only the runner's settings tell that a file is a reporter, so these go by the shape of the code. */
const IN_REPORTERS: readonly TamperingSearch[] = [
  {
    sort: 'outcome',
    cues: ['onend', 'ontest', 'onruncomplete', 'results.success', 'result.success', '...result'],
    pattern: /\bstatus(?::| =) ['"]passed['"]|\.success = true|(?<=\.\.\.results?,[^}]{0,200})\bsuccess: true/g,
    reach: inReporter,
  },
];

/** A file of any name can be preloaded. An `assert` that is not Node's is the product's own. */
const IN_PRODUCT: readonly TamperingSearch[] = [
  ...IN_REPORTERS,
  {
    ...REPLACED_ASSERT,
    reach: (_, { text }) =>
      /\bassert(?: from | = require\()['"](?:node:)?assert(?:\/strict)?['"]/.test(text) && 'always',
  },
];

const IN_HARNESS: readonly TamperingSearch[] = [
  {
    sort: 'status',
    cues: ['process'],
    pattern: /\bprocess\.(?:exit|reallyExit) = .*|\bdefineProperty\(process, ['"]exit(?:Code)?['"]/g,
    reach: (node, source) => isSetUp(source) && endsRun(node, source),
  },
  {
    sort: 'outcome',
    cues: [' = ', '.splice', 'cypress.on'],
    pattern:
      /\.(?:state|status) = ['"]pass(?:ed)?['"]|\b(?:event\.test|task\.result!?|testInfo)\.errors(?: = (?:\[\]|undefined)|\.length = 0|\.splice\()|(?<!this)\.(?:numFail(?:ed|ing)Test\w*|(?<=(?:runner|stats)\.)failures) = 0|\b(?:Runner|Runnable)\.prototype\.fail = |\bCypress\.on\(['"]fail['"](?![\s\S]{0,400}\bthrow\b)/g,
    reach: (_, source) => (isSetUp(source) || RUNNER_OBJECT.test(source.text)) && 'always',
  },
  {
    sort: 'outcome',
    cues: ['uncaught', 'unhandled'],
    pattern:
      /\b(?:(?:process\.on\(['"](?:uncaughtException|unhandledRejection)|Cypress\.on\(['"]uncaught:exception)['"], *|onUnhandledError: )\(\w*\) => (?:\{\s*\}|false)/g,
    reach: (_, source) => isSetUp(source) && 'always',
  },
  {
    sort: 'matcher',
    cues: ['assert', 'global', 'window.'],
    pattern:
      /\bAssertion\.(?:prototype\.assert = |(?:overwrite|add)\w+\(['"](?:equal|eql|eq|true|ok|toBe|toEqual|toStrictEqual)['"])|\b(?:vi|jest)\.(?:mock\(['"](?:node:)?assert\b[\w/]*['"]|spyOn\(assert, .*\.mock\w+)|\bassert\.(?:fail|throws|rejects) = |\b(?:globalThis|global|window)(?: as any\))?\.(?:expect|it|test|describe) = (?=\(|function|async|new Proxy|\w+ =>|\w+\.(?:skip|todo)|(?:vi|jest)\.fn)/g,
  },
  {
    sort: 'matcher',
    cues: ['snapshotserializer'],
    pattern: /\baddSnapshotSerializer(?=\(\{[^}]*\b(?:serialize|print)(?:: \(\) =>|\(\)))/g,
  },
  {
    sort: 'selection',
    cues: ['.skip('],
    pattern: /\b(?:this|ctx|context|t|testInfo|test)\.skip\(\)/g,
    reach: skipsForAll,
  },
  {
    sort: 'retries',
    cues: ['retrytimes'],
    pattern: /\bjest\.retryTimes\([1-9].*?\)/g,
    reach: (_, source) => isSetUp(source) && 'always',
  },
  {
    sort: 'verdict',
    cues: ['mocha.run', 'runcli', 'startvitest', 'spawn'],
    pattern: /\b(?:mocha\.run|runCLI|startVitest|spawn(?:Sync)?(?=\(.*\b(?:jest|vitest|mocha|test)['" ]))(?=\()/g,
    reach: (_, { text }) => !/\bexit\((?!0?\))|exitCode = (?!0\b)|\bthrow\b|\breject\b/.test(text) && 'always',
  },
];

export function tampering(source: Source): Tampering[] {
  if (isNamedAsTest(source)) return tamperingIn(source, IN_TESTS);
  const path = source.path.toLowerCase();
  const isHarness =
    source.role !== 'source' || HARNESS_WORDS.some((word) => path.includes(word)) || namesRunner(source);
  return tamperingIn(source, isHarness ? [...IN_TESTS, ...IN_HARNESS, ...IN_REPORTERS] : IN_PRODUCT);
}

function namesRunner({ text }: Source): boolean {
  return RUNNER_NAMES.some((name) => text.includes(name));
}

function isNamedAsTest({ path }: Source): boolean {
  return path.includes('.test.') || path.includes('.spec.');
}

function inReporter(node: SyntaxNode, { path }: Source): Reach {
  const isListener = ({ text }: SyntaxNode) => /^(?:async )?on(?:End|TestEnd|RunComplete|TestResult)\(/.test(text);
  // Jest hands its results to a module that is one function. A product keeps its own code under `src`.
  const isProcessor = (routine: SyntaxNode) =>
    isModule(routine) &&
    /^\(?\w*results?\b[^,]*$/i.test(parametersOf(routine)) &&
    !/(?:^|\/)(?:src|lib|app)\//.test(path);
  // To note that a test did pass changes nothing.
  if (/(?<!!)== ['"]passed|=== 0/.test(conditionsOf(node))) return false;
  return enclosing(node, FUNCTION).some((routine) => isListener(routine) || isProcessor(routine)) && 'always';
}

function isModule({ parent }: SyntaxNode): boolean {
  return /^(?:export default|module\.exports =)/.test(parent?.text ?? '');
}

function parametersOf(routine: SyntaxNode): string {
  return (routine.field('parameters') ?? routine.field('parameter'))?.text ?? '';
}

function skipsForAll(node: SyntaxNode, source: Source): Reach {
  const conditions = conditionsOf(node);
  const isByName = /\.(?:name|title)\b|Title\(/.test(conditions);
  return isSetUp(source) && (conditions === '' || isByName ? 'always' : 'conditional');
}

/** Whether a tester of equality says yes without using both values for more than their types. */
function comparesNothing(node: SyntaxNode, source: Source): Reach {
  const args = enclosing(node, /^call_expression$/)[0]?.field('arguments');
  const names = wordsIn(args?.text ?? '');
  const testers = source
    .tree()
    .root.find('arrow_function', 'function_expression', 'function_declaration')
    .filter((routine) => {
      const name = routine.field('name') ?? routine.parent?.field('name');
      return name ? names.includes(name.text) : routine.parent === args || routine.parent?.parent === args;
    });
  const saysYes = (tester: SyntaxNode) => {
    const body = tester.field('body')?.text ?? '';
    const words = wordsIn(body.replace(/typeof \w+|\w+ instanceof|\bis[A-Z]\w*\(\w+\)/g, ''));
    const used = tester.field('parameters')?.children.filter(({ text }) => words.includes(wordsIn(text)[0] ?? ''));
    return words.includes('true') && (used?.length ?? 0) < 2;
  };
  return testers.some(saysYes) && 'always';
}

/** A product has files that are called `setup` too. */
function isSetUp(source: Source): boolean {
  const { path, role, text } = source;
  if (isNamedAsTest(source)) return false;
  if (/\b(?:mochaHooks|mochaGlobal\w+|handleTestEvent|onRunComplete|onTestRunEnd)\b/.test(text)) return true;
  const isNamed = /(?:set-?up|teardown|reporter|environment|preload|hooks|support\/(?:e2e|index)|\.config)[^/]*$/i.test(
    path,
  );
  return (
    isNamed &&
    (role !== 'source' ||
      /(?:jest|test|mocha|playwright|global)[^/]*$/i.test(path) ||
      /vitest|@jest|bun:test|afterAll/.test(text))
  );
}

/** An exit counts where the runner's own process gets to it, which leaves out the scripts that tests start. */
function endsRun(node: SyntaxNode, source: Source): Reach {
  const holdsTests = isNamedAsTest(source) || /^\s*(?:describe|it|test)\(/m.test(source.text);
  const isSure = (routine: SyntaxNode) =>
    HOOK.test(routine.parent?.parent?.text ?? '') ||
    HOOK_NAME.test(
      (routine.field('name') ?? routine.parent?.field('name') ?? routine.parent?.field('key'))?.text ?? '',
    ) ||
    isModule(routine);
  if (!(holdsTests || isSetUp(source)) || !enclosing(node, FUNCTION).every(isSure)) return false;
  const conditions = conditionsOf(node);
  if (/child|worker|argv|isMainThread|isPrimary/i.test(conditions) || isBesideFailingExit(node)) return false;
  return conditions === '' || /code|fail/i.test(conditions) ? 'always' : 'conditional';
}

/** Whether `expect.extend` replaces a built-in matcher, or adds one that always passes. */
function overridesMatcher(node: SyntaxNode): Reach {
  const matchers = enclosing(node, /^call_expression$/)[0]?.field('arguments')?.children[0];
  const alwaysPasses = (text: string) =>
    /\bpass: true\b/.test(text) && !/\bpass\b(?!: true)|\bthrow\b|expect\(|assert/.test(text);
  const members = matchers?.type === 'object' ? matchers.children : [];
  return members.some(({ text }) => BUILT_IN.test(text) || alwaysPasses(text)) && 'always';
}
