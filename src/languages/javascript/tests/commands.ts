import type { SyntaxNode } from '../../../core/syntax.ts';
import { matcherNamed } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Link } from '../../reader/shapes.ts';
import { labelOf } from '../../reader/spelling.ts';
import type { Meaning, RawAssertion } from '../../reader/test-language.ts';
import { isStatement } from './names.ts';

const QUERY = /^(?:get|find)(?:All)?By(?:Role|Text|LabelText|PlaceholderText|AltText|Title|DisplayValue|TestId)$/;

/** Cypress's `cy.get('a').should('have.text', 'b').and('be.visible')`. */
export function cypress(links: readonly Link[], scope: Scope): Meaning {
  let subject: Value | undefined;
  const assertions = links.flatMap(({ name, args = [], node }, index): RawAssertion[] => {
    const label = labelOf(name, args);
    if (name !== 'should' && name !== 'and') {
      subject = scope.value(node);
      const isCheck = name === 'contains' && index === links.length - 1;
      return isCheck ? [{ matcher: matcherNamed('exist'), subject, args: [], label }] : [];
    }
    const [chainer, ...rest] = args.map((arg) => scope.value(arg));
    if (!chainer?.inlined.startsWith('"')) return [];
    const words = chainer.inlined.slice(1, -1).split('.');
    const isPartial = words.includes('contain') || words.includes('include');
    const matcher = matcherNamed(isPartial ? 'contain' : (words.at(-1) ?? ''), words.includes('not'));
    return [{ matcher: words.includes('length') ? { ...matcher, ofSize: true } : matcher, subject, args: rest, label }];
  });
  return { assertions: assertions.length > 0 ? assertions : undefined };
}

/** Supertest's `request(app).get('/').expect(200).expect('Content-Type', /json/)`. */
export function supertest(links: readonly Link[], scope: Scope): Meaning {
  const request = links[links.findIndex(({ name }) => name === 'expect') - 1];
  const subject = request && scope.value(request.node);
  const isDone = ({ text }: SyntaxNode) => text === 'done' || text === 'cb';
  const assertions = links.flatMap(({ name, args = [] }): RawAssertion[] => {
    if (name !== 'expect') return [];
    const label = labelOf(name, args);
    const on = (part: string, value: Value | undefined): RawAssertion[] => {
      if (!value || value.resolved.shape?.is === 'function') return [];
      const { type } = value.resolved.node;
      // A call here may as well make a function that checks the response.
      const matcher = matcherNamed(
        type === 'regex' ? 'match' : type === 'call_expression' && part === '.body' ? 'satisfy' : 'equal',
      );
      return [{ matcher, subject, part, args: [value], label }];
    };
    const [first, second] = args.filter((arg) => !isDone(arg)).map((arg) => scope.value(arg));
    if (!first) return [];
    if (/^\d+$|^[\w.]*[sS]tatus/.test(first.inlined)) return [...on('.status', first), ...on('.body', second)];
    const header = on(`.headers[${first.inlined.toLowerCase()}]`, second);
    return header.length > 0 ? header : on('.body', first);
  });
  const isSent = ({ name, args }: Link) =>
    name === 'end' ||
    args?.some(isDone) ||
    (name === 'expect' && (args?.length ?? 0) > 1 && args?.at(-1)?.field('body'));
  return { assertions, async: !links.some(isSent) };
}

/** Testing Library's `screen.getByText('a')` throws unless it finds something. Playwright's only makes a locator. */
export function query(links: readonly Link[], scope: Scope): Meaning | undefined {
  const last = links.at(-1);
  if (!last?.args || !last.name.includes('By') || !(isStatement(last.node) || isWaitedFor(last.node))) return undefined;
  if (scope.file.mentions('playwright') || !QUERY.test(last.name)) return undefined;
  const [subject, label] = [scope.value(last.node), labelOf(last.name, last.args)];
  const assertion = { matcher: matcherNamed('exist'), subject, args: [], label };
  return { assertions: [assertion], async: last.name.startsWith('find') };
}

function isWaitedFor({ parent }: SyntaxNode): boolean {
  return parent?.type === 'arrow_function' && Boolean(parent.parent?.parent?.text.startsWith('waitFor('));
}
