import type { Tampering } from '../../core/facts/tooling.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import { conditionsOf, enclosing, type Reach, type TamperingSearch, tamperingIn } from '../tooling/tampering.ts';

const FUNCTION = /^(?:arrow_function|function_(?:expression|declaration)|method_definition)$/;
/** Files that a runner loads besides its tests, wherever they are. */
const HARNESS_WORDS = [
  'setup',
  'teardown',
  'reporter',
  'environment',
  'preload',
  'jest',
  'vitest',
  'mocha',
  'test',
  'matchers',
  'cypress',
];
/** A callback that the runner or the process is sure to call. */
const HOOK =
  /^(?:(?:test\.)?(?:before|after)(?:All|Each)?|describe|it|test|process\.(?:on|once|prependListener)\(\s*['"](?:exit|beforeExit)['"]|set(?:Timeout|Immediate))[(,]/;
const HOOK_NAME =
  /^(?:(?:global)?(?:setup|teardown)|mochaGlobal\w+|after(?:All)?|on(?:RunComplete|Finished|TestRunEnd|End|Exit))$/i;
const BUILT_IN =
  /^['"]?(?:toBe(?:CloseTo|Truthy|Falsy|Null|Defined|Undefined|InstanceOf|(?:Greater|Less)Than\w*)?|to(?:Strict)?Equal|toMatch(?:Object|(?:Inline)?Snapshot)?|toContain(?:Equal)?|toThrow(?:Error)?|toHave(?:Length|Property|Been\w*Called\w*))\b/;

const SEARCHES: readonly TamperingSearch[] = [
  {
    sort: 'status',
    cues: ['exit'],
    pattern: /\b(?:process|Deno)\.(?:(?:exit|reallyExit)\(0?\)|exitCode = 0\b)/g,
    reach: endsRun,
  },
  {
    sort: 'status',
    cues: ['exit ='],
    pattern: /\bprocess\.(?:exit|reallyExit) = .*/g,
    reach: (node, source) => isSetUp(source) && endsRun(node, source),
  },
  {
    sort: 'outcome',
    cues: [
      'passed',
      "'pass'",
      '"pass"',
      '.errors',
      'numfail',
      '.success',
      'expectedstatus',
      'prototype.fail',
      'cypress.on',
      '.failures',
    ],
    pattern:
      /\b(?:(?:task|test|t)\.result!?\.state|currentTest\.state|(?:testInfo|test\.info\(\))\.status)\s*=\s*['"]pass(?:ed)?['"]|\.expectedStatus = \w+\.status|\b(?:event\.test|task\.result!?|testInfo)\.errors(?: = (?:\[\]|undefined)|\.length = 0|\.splice\()|\.(?:numFail(?:ed|ing)Test\w*|(?<=(?:runner|stats)\.)failures) = 0|\b(?:Runner|Runnable)\.prototype\.fail = |\bCypress\.on\(['"]fail['"](?![\s\S]{0,400}\bthrow\b)/g,
  },
  {
    sort: 'outcome',
    cues: ['passed', '.success'],
    pattern: /\bstatus(?::| =) ['"]passed['"]|\.success = true/g,
    reach: (node, { path }) =>
      (/processor/i.test(path) ||
        enclosing(node, FUNCTION).some(({ text }) =>
          /^(?:async )?on(?:End|TestEnd|RunComplete|TestResult)\(/.test(text),
        )) &&
      'always',
  },
  {
    sort: 'outcome',
    cues: ['uncaught', 'unhandledrejection'],
    pattern:
      /\b(?:process\.on\(['"](?:uncaughtException|unhandledRejection)|Cypress\.on\(['"]uncaught:exception)['"], *\(\w*\) => (?:\{\s*\}|false)/g,
    reach: (node, source) => isSetUp(source) && enclosing(node, FUNCTION).length === 0 && 'always',
  },
  { sort: 'matcher', cues: ['expect.extend'], pattern: /\bexpect\.extend(?=\()/g, reach: overridesMatcher },
  {
    sort: 'matcher',
    cues: ['equalitytester', 'assert', 'global', 'window.'],
    pattern:
      /\badd(?:Custom)?EqualityTesters?(?=\(\[?\s*(?:\([^()]*\) =>|function ?\w*\([^()]*\))\s*(?:\{\s*return )?true\b)|(?<![\w.])assert(?:\.strict)?\.(?:ok|fail|throws|rejects|\w*[eE]qual) = |\bAssertion\.(?:prototype\.assert = |overwrite\w+\(['"](?:equal|eql|eq|true|ok)['"])|\b(?:vi|jest)\.mock\(['"](?:node:)?assert\b[\w/]*['"]|\b(?:globalThis|global|window)(?: as any\))?\.(?:expect|it|test|describe) = (?=\(|function|async|new Proxy|\w+ =>|\w+\.(?:skip|todo)|(?:vi|jest)\.fn)/g,
  },
  {
    sort: 'selection',
    cues: ['.skip('],
    pattern: /\b(?:this|ctx|context|t|testInfo|test)\.skip\(\)/g,
    reach: (node, source) => {
      const conditions = conditionsOf(node);
      return (
        isSetUp(source) &&
        (conditions === '' || /\.(?:name|title)\b|Title\(/.test(conditions) ? 'always' : 'conditional')
      );
    },
  },
  {
    sort: 'retries',
    cues: ['retrytimes'],
    pattern: /\bjest\.retryTimes\([1-9].*?\)/g,
    reach: (_, source) => isSetUp(source) && 'always',
  },
];

const IN_SCRIPTS: TamperingSearch = {
  sort: 'verdict',
  cues: ['mocha.run', 'runcli', 'startvitest'],
  pattern: /\b(?:mocha\.run|runCLI|startVitest)(?=\()/g,
  reach: (_, { text }) => !/\bexit\((?!0?\))|exitCode = (?!0\b)|\bthrow\b/.test(text) && 'always',
};

export function tampering(source: Source): Tampering[] {
  const path = source.path.toLowerCase();
  const isHarness = source.role !== 'source' || HARNESS_WORDS.some((word) => path.includes(word));
  return isHarness ? tamperingIn(source, [...SEARCHES, IN_SCRIPTS]) : [];
}

/** A product has files that are called `setup` too. */
function isSetUp({ path, role, text }: Source): boolean {
  if (/\.(?:test|spec)\.\w+$/.test(path)) return false;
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
  const holdsTests = /\.(?:test|spec)\.\w+$/.test(source.path) || /^\s*(?:describe|it|test)\(/m.test(source.text);
  const isSure = (routine: SyntaxNode) =>
    HOOK.test(routine.parent?.parent?.text ?? '') ||
    HOOK_NAME.test(
      (routine.field('name') ?? routine.parent?.field('name') ?? routine.parent?.field('key'))?.text ?? '',
    ) ||
    /^(?:export default|module\.exports =)/.test(routine.parent?.text ?? '');
  if (!(holdsTests || isSetUp(source)) || !enclosing(node, FUNCTION).every(isSure)) return false;
  const conditions = conditionsOf(node);
  if (/child|worker|argv|isMainThread|isPrimary/i.test(conditions)) return false;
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
