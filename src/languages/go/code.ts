import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import { SLASH_COMMENTS } from '../code/comments.ts';
import { extractorsFor } from '../code/index.ts';
import { closest, textsIn } from '../code/nodes.ts';
import type { Catch, CodeTable } from '../code/table.ts';
import { faults } from './faults.ts';

const TABLE: CodeTable = {
  faults,
  comments: SLASH_COMMENTS,
  nodes: {
    functions: ['function_declaration', 'method_declaration'],
    bodies: ['func_literal'],
    classes: [],
    variables: ['short_var_declaration', 'var_spec', 'const_spec'],
    collections: [],
    constants: wordsIn(`true false nil escape_sequence interpreted_string_literal_content raw_string_literal_content
      parenthesized_expression unary_expression expression_list literal_value literal_element keyed_element argument_list`),
    branches: ['if_statement'],
    cases: ['expression_case'],
    labels: ['expression_list'],
    tables: ['literal_value'],
  },
  declarations: /\btype\s+(?<type>\w+)|\bfunc (?:\([^()]*\) )?(\w+)(?=[([])|^(?:const|var)\s+(\w+)/gm,
  assertion: /\b(?:expect|verify)\(|\bassert|\brequire\.|(?<!\b(?:fmt|log|slog|http))\.(?:Errorf?|Fatalf?)\((?!\))/,
  trivialBody: /\{(?=\s*(?:[}/]|return|panic|_ =|fmt|s?log))/g,
  constants: [],
  idle: ['log.Print', 'slog.', 'fmt.Print', '_ = '],
  refusals: ['panic('],
  failure: /^(?:return\b[^\n]*?(?:errors\.New\(|\.Errorf?\(|\bErr(?:Not|Un))|(?:return )?http\.Error\()/,
  mocking: {
    cues: ['mock"', 'gofakeit'],
    pattern:
      /"(?:github\.com\/(?:stretchr\/testify\/mock|golang\/mock\/gomock|brianvoe\/gofakeit[/\w]*)|go\.uber\.org\/mock\/gomock)"/g,
  },
  testDetection: {
    cues: ['testing.testing', 'flag.lookup', 'os.args', 'getenv'],
    pattern:
      /\btesting\.Testing\(\)|\bflag\.Lookup\("test\.\w+"\)|\bos\.Args\[0\], "\.test"|\bGetenv\("(?:(?:GO_|UNIT_?)?TEST(?:ING|_MODE)?"\)|\w*ENV\w*"\) [!=]= "test(?:ing)?")/g,
  },
  catching: {
    cues: ['err != nil', 'err == nil', '_ =', '_ :=', 'recover()'],
    pattern: /err != nil \{(?!\s*return [^\n/]*[eE]rr)|[eE]rr == nil|\b_ :?= (?=[\w.]+\()|\brecover\(\)/g,
  },
  catchAt,
  exit: { cues: ['exit(0)'], pattern: /\b(?:os|syscall)\.Exit\(0\)/g },
  runsUnasked: (func) => func.field('name')?.text === 'init',
  breakpoint: { cues: ['breakpoint()'], pattern: /\bruntime\.Breakpoint\(\)/g },
  equality: { Equal: 'true', Equals: 'true' },
};

export const codeFacts = extractorsFor(TABLE);

/** What is guarded is the call with its `err =`, which tells an error that was looked at from one that never was. */
function catchAt(leaf: SyntaxNode): Catch | undefined {
  const node = closest(leaf, ({ type }) => type.endsWith('_statement') || type === 'short_var_declaration');
  if (!node) return undefined;
  if (leaf.text === 'recover') return blanketRecovery(node);
  const isCheck = node.type === 'if_statement';
  const source = isCheck
    ? (node.field('initializer') ?? node.parent?.children.findLast(({ end }) => end <= node.start))
    : node;
  const call = source?.field('right');
  if (!call) return undefined;
  const guarded = [`err = ${call.text}`];
  if (isCheck && leaf.parent?.text.includes('==')) return isOnlyOnSuccess(node, leaf) ? { node, guarded } : undefined;
  const body = node.field('consequence');
  return body && returnsNamedError(body) ? undefined : { node, body, guarded };
}

/** `if err == nil { … }`, where nothing else looks at the error. */
function isOnlyOnSuccess(check: SyntaxNode, error: SyntaxNode): boolean {
  const later = check.field('initializer')
    ? []
    : (check.parent?.children.filter(({ start }) => start >= check.end) ?? []);
  const isAsked = check.field('condition')?.start === error.start && !check.field('alternative');
  return isAsked && !later.some(({ text }) => wordsIn(text).includes(error.text));
}

/** A bare `return` hands on the results that the function has named. */
function returnsNamedError(body: SyntaxNode): boolean {
  const func = closest(body, (node) => node.field('parameters') !== undefined);
  return body.children.at(-1)?.text === 'return' && wordsIn(func?.field('result')?.text ?? '').includes('error');
}

/** `defer func() { recover() }()` */
function blanketRecovery(statement: SyntaxNode): Catch | undefined {
  const node = closest(statement, ({ type }) => type === 'defer_statement');
  const isAlone = statement.type !== 'if_statement' && statement.parent?.children.length === 1;
  return node && isAlone ? { node, guarded: textsIn(node.parent).filter((text) => text !== node.text) } : undefined;
}
