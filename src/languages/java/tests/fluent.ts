import { oneOf } from '../../../core/words.ts';
import { helperNamed, matcherNamed, NO_MATCHER } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Link } from '../../reader/shapes.ts';
import { labelOf } from '../../reader/spelling.ts';
import type { RawAssertion } from '../../reader/test-language.ts';

/** Links that describe an assertion, set it up or only change the subject's type. */
const DESCRIBING =
  /^(?:as|describedAs|named|withFailMessage|overridingErrorMessage|that|and|of|(?:using|ignoring|as)[A-Z]\w*)$/;
/** Links that go on to a part of the subject. */
const NAVIGATING = oneOf(`extracting flatExtracting filteredOn first last element singleElement get cause rootCause size
  hasCauseThat`);
const MESSAGE = /^(?:has|with)Message(\w*)$/;
const STANDARD = oneOf('assertThat assertWithMessage assertThatCode');

/** AssertJ's and Truth's `assertThat(actual).isEqualTo(expected)`. */
export function fluent(start: Link, links: readonly Link[], scope: Scope): RawAssertion[] {
  const holder = links.find(({ name }) => name === 'that' || name === 'isThrownBy') ?? start;
  const [subject] = valuesOf(holder, scope);
  const rest = links.slice(links.indexOf(holder) + 1);
  if (holder.name.endsWith('ThrownBy')) {
    const type = holder === start ? rest.find(({ name }) => name.endsWith('InstanceOf')) : start;
    const implies = /^assertThat(\w+Exception)$/.exec(start.name)?.[1];
    const matcher = { ...matcherNamed('throws', implies === 'NoException'), implies };
    const { name, args } = type ?? start;
    const thrown = { matcher, subject, args: type ? valuesOf(type, scope) : [], label: labelOf(name, type && args) };
    const others = rest.filter((link) => link !== type);
    return [thrown, ...assertionsIn(others, subject, scope)];
  }
  // The reader takes the function that `allSatisfy` is given for the body of a loop.
  const matchers = rest.filter(({ name, args }) => name !== 'allSatisfy' || args?.[0]?.type !== 'lambda_expression');
  // `equals` is Object's, and asserts nothing.
  const assertions = assertionsIn(
    matchers.filter(({ name }) => name !== 'equals'),
    subject,
    scope,
  );
  const isDropped = (links.at(-1) ?? start).node.parent?.type === 'expression_statement';
  if (assertions.length > 0 || matchers.length < rest.length || !isDropped) return assertions;
  // A project's own `assertThatSomething(x)` may be complete.
  return STANDARD.test(start.name)
    ? [{ matcher: NO_MATCHER, subject, args: [], label: 'no matcher' }]
    : [{ matcher: helperNamed(start.name), subject: scope.value(start.node), args: [], label: start.name }];
}

function assertionsIn(links: readonly Link[], subject: Value | undefined, scope: Scope): RawAssertion[] {
  let part = '';
  return links.flatMap((link, index): RawAssertion[] => {
    const { name } = link;
    const [args, next] = [valuesOf(link, scope), links[index + 1]];
    const assertion = { matcher: matcherNamed(name), subject, part, args, label: labelOf(name, link.args) };
    if (name === 'isWithin' && next) return [joinTolerance(assertion, next, scope)];
    if (assertion.matcher.claim !== 'other' && name !== 'size') return [assertion];
    const message = MESSAGE.exec(name)?.[1];
    if (message === 'That') part += '.getMessage()';
    else if (NAVIGATING.test(name) && next) part += `.${name}(${args.map(({ inlined }) => inlined).join()})`;
    else if (message !== undefined) return [onMessage(assertion, message === '')];
    else if (!DESCRIBING.test(name)) return [assertion];
    return [];
  });
}

function onMessage(assertion: RawAssertion, isWhole: boolean): RawAssertion {
  const matcher = matcherNamed(isWhole ? 'equal' : 'contains');
  return { ...assertion, part: `${assertion.part}.getMessage()`, matcher };
}

/** Truth spells a tolerance `isWithin(0.01).of(expected)`. */
function joinTolerance(assertion: RawAssertion, next: Link, scope: Scope): RawAssertion {
  const label = `${assertion.label}.${labelOf(next.name, next.args)}`;
  return { ...assertion, label, matcher: matcherNamed('closeTo'), args: [...valuesOf(next, scope), ...assertion.args] };
}

function valuesOf({ args = [] }: Link, scope: Scope): Value[] {
  return args.map((arg) => scope.value(arg));
}
