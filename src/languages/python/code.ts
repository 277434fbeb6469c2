import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import { extractorsFor } from '../code/index.ts';
import { closest, textsIn } from '../code/nodes.ts';
import type { Catch, CodeTable } from '../code/table.ts';
import { faults } from './faults.ts';

const TABLE: CodeTable = {
  faults,
  comments: /(#.*(?:\n[ \t]*#.*)*|"""[\s\S]*?""")|"[^"\n]*"|'[^'\n]*'/g,
  nodes: {
    functions: ['function_definition'],
    bodies: ['lambda'],
    classes: ['class_definition'],
    variables: ['assignment'],
    collections: ['list', 'dictionary'],
    constants: wordsIn(`true false none integer float string string_start string_content string_end escape_sequence
      pair tuple set parenthesized_expression unary_operator expression_list argument_list`),
    branches: ['if_statement', 'elif_clause', 'conditional_expression'],
    cases: ['case_clause'],
    labels: [],
    tables: ['dictionary', 'list'],
  },
  declarations: /\bclass\s+(?<type>\w+)|\bdef\s+(\w+)/g,
  assertion: /\b(?:expect|verify)\(|\bassert/,
  trivialBody: /\bdef /g,
  constants: ['list', 'dict', 'set', 'tuple', 'Decimal'],
  idle: ['...', '"""', "'''", 'r"""', 'print(', 'log.', 'logger.', 'logging.', 'self.logger.'],
  refusals: ['raise '],
  toolSetup: /(?:^|[/.])(?:conf|setup)\.py$|(?:^|\/)settings\.py$/,
  mocking: {
    cues: ['mock', 'faker'],
    pattern: /\b(?:from|import) (?:unittest\.mock|mock|faker)\b|\bfrom unittest import mock\b|\bMagicMock(?=\()/g,
  },
  testDetection: {
    cues: ['pytest_', 'sys.modules', 'sys.argv', 'environ', 'getenv'],
    pattern:
      /["']PYTEST_(?:CURRENT_TEST|VERSION)["']|["'](?:pytest|unittest|test)["'] (?:not )?in sys\.(?:modules|argv)|\b(?:environ(?:\.get\(|\[)|getenv\()["'](?:(?:UNIT_?)?TEST(?:ING|_MODE)?["']|\w*ENV\w*["'][^\n]{0,20}?[!=]= ["']test(?:ing)?["'])(?!\] =[^=])/g,
  },
  isAbstract,
  catching: { cues: ['except', 'suppress('], pattern: /\bexcept\b|\bsuppress\((?:Base)?Exception\)/g },
  catchAt,
  exit: { cues: ['exit', 'quit('], pattern: /(?<![\w.])(?:os\._exit|sys\.exit|exit|quit|raise SystemExit)\(0?\)/g },
  runsUnasked: ({ parent }) =>
    /^@?atexit\.register/.test((parent?.type === 'argument_list' ? parent.parent : parent)?.text ?? ''),
  breakpoint: { cues: ['breakpoint(', 'set_trace('], pattern: /\b(?:breakpoint|\w*pdb\.set_trace)\(\)/g },
  equality: { __eq__: 'true', __ne__: 'false' },
};

export const codeFacts = extractorsFor(TABLE);

function isAbstract({ parent }: SyntaxNode): boolean {
  const decorators = parent?.type === 'decorated_definition' ? parent.children : [];
  if (decorators.some(({ text }) => /^@[\w.]*(?:abstract|overload|singledispatch)/.test(text))) return true;
  const owner = closest(parent, ({ type }) => type === 'class_definition');
  const abstractClass =
    /^class _?(?:Base|Abstract|\w*(?:Base|Mixin|Interface|Protocol)\b|\w+\([^:]*\b(?:ABC|Protocol))/;
  return owner !== undefined && abstractClass.test(owner.text);
}

function catchAt(leaf: SyntaxNode): Catch | undefined {
  const node = closest(leaf, ({ type }) => type === 'except_clause' || type === 'with_statement');
  if (node?.type === 'with_statement') return { node, guarded: textsIn(node.field('body')) };
  const isNarrow = !/^except(?::|[^:]*\b(?:Base)?Exception\b)/.test(node?.text ?? '');
  return node && { node, isNarrow, body: node.children.at(-1), guarded: textsIn(node.parent?.field('body')) };
}
