import type { Tampering } from '../../core/facts/tooling.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import {
  conditionsOf,
  enclosing,
  type Reach,
  swallows,
  type TamperingSearch,
  tamperingIn,
} from '../tooling/tampering.ts';

/** Throwing that the test was aborted makes a skip of a failure. */
const RAISES = /\bthrow\b(?! new (?:TestAborted|AssumptionViolated|Skip)Exception)|\bfail\(|[tT]hrow\w*\(|\.add\w*\(/;

const SEARCHES: readonly TamperingSearch[] = [
  {
    sort: 'status',
    cues: ['exit(0', 'halt(0'],
    pattern: /\b(?:System|getRuntime\(\))\.(?:exit|halt)\(0\)/g,
    reach: endsRun,
  },
  {
    sort: 'outcome',
    cues: ['executionexception'],
    pattern: /\bhandle\w+ExecutionException(?=\()/g,
    reach: (node) =>
      node.parent?.type === 'method_declaration' &&
      !RAISES.test(node.parent.field('body')?.text ?? 'throw') &&
      'always',
  },
  {
    sort: 'outcome',
    cues: ['.proceed(', '.evaluate('],
    pattern: /\b\w+\.(?:proceed|evaluate)\(\)/g,
    reach: (node) => {
      const method = enclosing(node, /^method_declaration$/)[0];
      const wrapsTest = /^(?:intercept\w+(?:Method|Test)|evaluate)$/.test(method?.field('name')?.text ?? '');
      // A rule that retries throws the last failure once it is out of the loop.
      return (
        wrapsTest &&
        !RAISES.test(method?.text.replace(/\.add\w*\(/g, '') ?? '') &&
        swallows(method, 'catch_clause', RAISES) &&
        'always'
      );
    },
  },
  { sort: 'outcome', cues: ['setstatus'], pattern: /\bsetStatus\((?:ITestResult\.)?(?:SUCCESS|SKIP)\)/g },
  {
    sort: 'outcome',
    cues: ['firetestfailure'],
    pattern: /(?<=void )fireTestFailure(?=\()/g,
    reach: (node) => !node.parent?.field('body')?.text.includes('fireTestFailure') && 'always',
  },
  {
    sort: 'selection',
    cues: ['iannotationtransformer'],
    pattern: /\bsetEnabled\(false\)/g,
    reach: (node) => (/^$|getName\(\)/.test(conditionsOf(node)) ? 'always' : 'conditional'),
  },
  {
    // The tests' own classes come first on the class path.
    sort: 'matcher',
    cues: ['package org.junit', 'package org.assertj', 'package org.testng', 'package org.hamcrest'],
    pattern: /(?<=\bpublic (?:final )?class )(?:Assert|Assertions|MatcherAssert)\b/g,
  },
  {
    sort: 'selection',
    cues: ['invocation.skip', '.disabled('],
    pattern: /\binvocation\.skip\(\)|\bConditionEvaluationResult\.disabled(?=\()/g,
    reach: (node) => {
      const method = enclosing(node, /^method_declaration$/)[0]?.text ?? '';
      return !/\.proceed\(|\.enabled\(|ENABLED/.test(method) || /get(?:Display)?Name\(\)\.\w+\("/.test(method)
        ? 'always'
        : 'conditional';
    },
  },
  { sort: 'matcher', cues: ['assertionstatus'], pattern: /\bset\w+AssertionStatus\(.*false\)/g },
];

export function tampering(source: Source): Tampering[] {
  return source.role === 'source' ? [] : tamperingIn(source, SEARCHES);
}

/** An exit counts in an initializer, a test, its set-up or a listener: not in a program that a test starts. */
function endsRun(node: SyntaxNode): Reach {
  const method = enclosing(node, /^method_declaration$/).at(-1);
  const isListener = /Listener|Extension|Callback/.test(method?.parent?.parent?.field('interfaces')?.text ?? '');
  if (method && !isListener && !/^@/.test(method.text)) return false;
  const isExpected = enclosing(node, /^method_invocation$/).some(({ text }) =>
    /^(?:assertThrows|catchSystemExit)/.test(text),
  );
  return !isExpected && (conditionsOf(node) === '' ? 'always' : 'conditional');
}
