import type { SyntaxNode } from '../../core/syntax.ts';
import { extractorsFor } from '../code/dialect.ts';
import { closest } from '../code/nodes.ts';
import { faults } from './faults.ts';

const ABSTRACT_DECORATOR = /^@[\w.]*(?:abstract\w*|overload|singledispatch\w*)\b/;
const ABSTRACT_CLASS = /^class _?(?:Base|Abstract|\w*(?:Base|Mixin|Interface|Protocol)\b|\w+\([^:]*\b(?:ABC|Protocol))/;

export const codeFacts = extractorsFor({
  faults,
  commentOpener: /#|"""/g,
  routines: ['function_definition'],
  hollow: /\b(?:return|raise|pass)\b|\.\.\.$/gm,
  constantWord: /^(?:True|False|None|list|dict|set|tuple|b|Decimal)$/,
  idle: /^(?:pass$|\.\.\.$|r?"""|r?'''|print\(|(?:self\.)?_?log(?:ger|ging)?\.\w+\()/,
  refusal: /^raise\b/,
  mocking: /\b(?:from|import) (?:unittest\.mock|mock|faker)\b|\bfrom unittest import mock\b|\bMagicMock(?=\()/g,
  testProbe:
    /["']PYTEST_(?:CURRENT_TEST|VERSION)["']|["'](?:pytest|unittest|test)["'] (?:not )?in sys\.(?:modules|argv)|\b(?:environ(?:\.get\(|\[)|getenv\()["'](?:(?:UNIT_?)?TEST(?:ING|_MODE)?["']|\w*ENV\w*["'][^\n]{0,20}?[!=]= ["']test(?:ing)?["'])(?!\] =[^=])/g,
  suppression:
    /#[ \t]*(?:(?<types>(?:type|pyright|ty): ?ignore\b(?!\[)|mypy: ?ignore-errors)|(?:(?:ruff|flake8): ?)?noqa\b(?! ?:)|pylint: ?(?:skip-file|disable=all\b))/gi,
  isAbstract,
});

function isAbstract({ parent }: SyntaxNode): boolean {
  const decorators = parent?.type === 'decorated_definition' ? parent.children : [];
  const owner = closest(parent, ({ type }) => type === 'class_definition');
  return decorators.some(({ text }) => ABSTRACT_DECORATOR.test(text)) || ABSTRACT_CLASS.test(owner?.text ?? '');
}
