import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import { extractorsFor } from '../code/index.ts';
import { closest } from '../code/nodes.ts';
import { faults } from './faults.ts';

export const codeFacts = extractorsFor({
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
  suppression: {
    cues: ['ignore', 'noqa', 'pylint'],
    pattern:
      /#[ \t]*(?:(?<types>(?:type|pyright|ty): ?ignore\b(?!\[)|mypy: ?ignore-errors)|(?:(?:ruff|flake8): ?)?noqa\b(?! ?:)|pylint: ?(?:skip-file|disable=all\b))/gi,
  },
  isAbstract,
});

function isAbstract({ parent }: SyntaxNode): boolean {
  const decorators = parent?.type === 'decorated_definition' ? parent.children : [];
  if (decorators.some(({ text }) => /^@[\w.]*(?:abstract|overload|singledispatch)/.test(text))) return true;
  const owner = closest(parent, ({ type }) => type === 'class_definition');
  const abstractClass =
    /^class _?(?:Base|Abstract|\w*(?:Base|Mixin|Interface|Protocol)\b|\w+\([^:]*\b(?:ABC|Protocol))/;
  return owner !== undefined && abstractClass.test(owner.text);
}
