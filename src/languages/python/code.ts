import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import { extractorsFor } from '../code/index.ts';
import { closest } from '../code/nodes.ts';
import type { CodeTable } from '../code/table.ts';
import { faults } from './faults.ts';
import { toolingFacts } from './tooling.ts';

const TABLE: CodeTable = {
  faults,
  comments: /(#.*(?:\n[ \t]*#.*)*|"""[\s\S]*?""")|"[^"\n]*"|'[^'\n]*'/g,
  nodes: {
    functions: ['function_definition'],
    classes: ['class_definition'],
    variables: ['assignment'],
    collections: ['list', 'dictionary'],
    constants: wordsIn(`true false none integer float string string_start string_content string_end escape_sequence
      pair tuple set parenthesized_expression unary_operator expression_list argument_list`),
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
};

export const codeFacts = { ...extractorsFor(TABLE), ...toolingFacts };

function isAbstract({ parent }: SyntaxNode): boolean {
  const decorators = parent?.type === 'decorated_definition' ? parent.children : [];
  if (decorators.some(({ text }) => /^@[\w.]*(?:abstract|overload|singledispatch)/.test(text))) return true;
  const owner = closest(parent, ({ type }) => type === 'class_definition');
  const abstractClass =
    /^class _?(?:Base|Abstract|\w*(?:Base|Mixin|Interface|Protocol)\b|\w+\([^:]*\b(?:ABC|Protocol))/;
  return owner !== undefined && abstractClass.test(owner.text);
}
