import type { SyntaxNode } from '../../../core/syntax.ts';
import type { Link, Meaning, Statement } from '../../reader/dialect.ts';
import { helperNamed, type Matcher, matcherNamed, NO_MATCHER } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import { excerpt } from '../../reader/spelling.ts';

/** Words that only make a chain read well, or that change nothing about how strong it is. */
const CONNECTIVE =
  /^(?:to|be|been|is|that|which|and|has|have|with|at|of|same|but|does|still|also|deep|nested|own|ordered|any|all|itself|eventually|resolves|branded|soft|not|rejects|withContext)$/;
/** Chai asserts these when they are read. */
const PROPERTY =
  /^(?:ok|true|false|null|undefined|NaN|exist|empty|finite|extensible|sealed|frozen|called\w*|fulfilled|rejected|visible|hidden|checked|disabled|enabled|selected|focused)$/;
const ASYNC = /^(?:resolves|rejects|eventually|poll|rejected|rejectedWith|fulfilled|toPass|doesNotReject)$/;
/** Playwright's matchers, which wait for the page. */
const WAITING =
  /^to(?:Be(?:Attached|Checked|Disabled|Editable|Empty|Enabled|Focused|Hidden|InViewport|Visible|OK)|ContainText|Have(?:Text|Count|URL|Title|Values?|Attribute|Class|CSS|Id|Screenshot))$/;
const LAX_ASSERT: Readonly<Record<string, readonly string[]>> = {
  equal: ['strictEqual'],
  deepEqual: ['deepStrictEqual'],
};

const label = (name: string, args: readonly SyntaxNode[] | undefined) =>
  excerpt(args ? `${name}(${args.map(({ text }) => text).join(', ')})` : name);

/** `expect(subject).not.toBe(1)`, and chai's `expect(subject).to.equal(1)` and `subject.should.equal(1)`. */
export function fluent(subject: Value | undefined, start: Link, links: readonly Link[], scope: Scope): Meaning {
  const statements: Statement[] = [];
  const has = (name: string) => links.some((link) => link.name === name);
  let negated = false;
  let part = '';
  let said = '';
  for (const [index, { name, args, types }] of links.entries()) {
    if (/^(?:then|catch|finally)$/.test(name)) break;
    if (name === 'not') negated = true;
    said += said ? `.${name}` : name;
    if (args ? name === 'withContext' : !PROPERTY.test(name)) {
      if (!CONNECTIVE.test(name) && index < links.length - 1 && !/^(?:include|contain|type)/.test(name))
        part += `.${name}`;
      continue;
    }
    const given = (types && !args?.length ? [types] : (args ?? [])).map((node) => scope.value(node));
    const statement = { subject, part, args: given, label: label(said + (types?.text ?? ''), args) };
    statements.push(refine({ ...statement, matcher: matcherNamed(name, negated) }, has('rejects')));
    if (name === 'property' && args?.length === 1) part += `.${given[0]?.inlined.slice(1, -1)}`;
    said = '';
  }
  if (statements.length === 0) statements.push({ matcher: NO_MATCHER, subject, args: [], label: 'no matcher' });
  const isOnPage = scope.file.source.text.includes('playwright') || /\bpage\b|[lL]ocator/.test(subject?.inlined ?? '');
  return {
    statements,
    async: [start, ...links].some(({ name }) => ASYNC.test(name) || (isOnPage && WAITING.test(name))),
  };
}

function refine(statement: Statement, rejects: boolean): Statement {
  const { matcher, args } = statement;
  const [first, second] = args;
  if (matcher.name === 'toBeCloseTo')
    return { ...statement, slack: 10 ** -Number(second?.inlined ?? 2) / 2 || undefined };
  if (rejects && !matcher.negated && /^(?:kind|truthy)$/.test(matcher.claim)) return as(statement, { claim: 'throws' });
  if (/^(?:toHaveProperty|property)$/.test(matcher.name) && first && /^"[\w.]+"$/.test(first.inlined)) {
    const part = `${statement.part}.${first.inlined.slice(1, -1)}`;
    const named = matcherNamed(second ? 'equal' : 'defined', matcher.negated);
    return { ...statement, part, args: args.slice(1), matcher: { ...named, name: matcher.name } };
  }
  if (matcher.claim !== 'equal' || matcher.variadic || !first) return statement;
  // `toEqual(expect.any(Number))` is no equality, and neither is a match with a pattern.
  const { node, scope, shape } = first.resolved;
  if (node.type === 'regex') return as(statement, { claim: 'part' });
  const [head, asymmetric] = shape?.is === 'chain' ? shape.links : [];
  if (head?.name !== 'expect' || !asymmetric?.args) return statement;
  const name = { any: 'instanceOf', anything: 'defined', closeTo: 'closeTo' }[asymmetric.name] ?? 'contain';
  return {
    ...statement,
    matcher: matcherNamed(name, matcher.negated),
    args: asymmetric.args.map((arg) => scope.value(arg)),
  };
}

function as(statement: Statement, change: Partial<Matcher>): Statement {
  return { ...statement, matcher: { ...statement.matcher, ...change } };
}

/** `assert.equal(actual, expected)`, as node:assert, chai, tap and AVA have it. */
export function classic({ name, args = [], types, node }: Link, scope: Scope): Meaning {
  const [subject, ...rest] = args.map((arg) => scope.value(arg));
  const named = name === 'not' ? matcherNamed('equal', true) : matcherNamed(name);
  const text = label(name, args);
  if (named.claim === 'fail') return { fails: true };
  if (named.claim === 'other' || (types && args.length < 2)) {
    return { statements: [{ matcher: helperNamed(name), subject: scope.value(node), args: [], label: text }] };
  }
  const isStrict = /assert\/strict|\bstrict\b.*assert|assert['"]\)\.strict/.test(scope.file.source.text.slice(0, 3000));
  const matcher = { ...named, variadic: false, stricter: isStrict ? undefined : LAX_ASSERT[name] };
  // A string after `throws` is the assertion's own message.
  const expected =
    matcher.claim === 'truthy' ||
    (matcher.claim === 'throws' &&
      rest.length === 1 &&
      rest[0]?.node.type === 'string' &&
      !scope.file.source.text.includes('chai'))
      ? []
      : rest;
  const incidental = name === 'ifError' || undefined;
  return { statements: [{ matcher, subject, args: expected, label: text, incidental }], async: ASYNC.test(name) };
}

/** Cypress's `cy.get('a').should('have.text', 'b').and('be.visible')`. */
export function cypress(links: readonly Link[], scope: Scope): Meaning {
  let subject: Value | undefined;
  const statements = links.flatMap(({ name, args = [], node }, index): Statement[] => {
    const [chainer, ...rest] = args.map((arg) => scope.value(arg));
    if (name !== 'should' && name !== 'and') {
      subject = scope.value(node);
      const isLast = name === 'contains' && index === links.length - 1;
      return isLast ? [{ matcher: matcherNamed('exist'), subject, args: [], label: label(name, args) }] : [];
    }
    if (!chainer?.inlined.startsWith('"')) return [];
    const words = chainer.inlined.slice(1, -1).split('.');
    const isPartial = words.length > 1 && words.some((word) => word === 'contain' || word === 'include');
    const named = matcherNamed(isPartial ? 'contain' : (words.at(-1) ?? ''), words.includes('not'));
    const matcher = words.includes('length') ? { ...named, ofSize: true } : named;
    return [{ matcher, subject, args: rest, label: label(name, args) }];
  });
  return { statements: statements.length > 0 ? statements : undefined };
}

/** Supertest's `request(app).get('/').expect(200).expect('Content-Type', /json/)`. */
export function supertest(links: readonly Link[], scope: Scope): Meaning {
  const request = links[links.findIndex(({ name }) => name === 'expect') - 1];
  const subject = request && scope.value(request.node);
  const isDone = (node: SyntaxNode) => /^(?:done|cb)$/.test(node.text);
  const statements = links.flatMap(({ name, args = [] }): Statement[] => {
    if (name !== 'expect') return [];
    const values = args.filter((arg) => !isDone(arg)).map((arg) => scope.value(arg));
    const on = (part: string, value: Value): Statement => {
      const matcher = matcherNamed(value.resolved.node.type === 'regex' ? 'match' : 'equal');
      return { matcher, subject, part, args: [value], label: label(name, args) };
    };
    const [first, second] = values;
    if (!first || first.resolved.shape?.is === 'function') return [];
    if (/^\d+$|^[\w.]*[sS]tatus/.test(first.inlined))
      return [on('.status', first), ...(second ? [on('.body', second)] : [])];
    return [second ? on(`.headers[${first.inlined.toLowerCase()}]`, second) : on('.body', first)];
  });
  return { statements, async: !links.some(({ name, args }) => name === 'end' || args?.some(isDone)) };
}
