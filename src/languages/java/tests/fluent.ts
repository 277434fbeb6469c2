import { oneOf } from '../../../core/words.ts';
import type { Link, Statement } from '../../reader/dialect.ts';
import { helperNamed, matcherNamed, NO_MATCHER } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import { labelOf } from '../../reader/spelling.ts';

/** Links that describe an assertion, set it up or only change the subject's type. */
const DESCRIBING =
  /^(?:as|describedAs|named|withFailMessage|overridingErrorMessage|that|and|of|(?:using|ignoring|as)[A-Z]\w*)$/;
/** Links that go on to a part of the subject. */
const NAVIGATING = oneOf(`extracting flatExtracting filteredOn first last element singleElement get cause rootCause size
  hasCauseThat`);
const MESSAGE = /^(?:has|with)Message(\w*)$/;
const STANDARD = oneOf('assertThat assertWithMessage assertThatCode');

/** AssertJ's and Truth's `assertThat(actual).isEqualTo(expected)`. */
export function fluent(start: Link, links: readonly Link[], scope: Scope): Statement[] {
  const holder = links.find(({ name }) => name === 'that' || name === 'isThrownBy') ?? start;
  const [subject] = valuesOf(holder, scope);
  const rest = links.slice(links.indexOf(holder) + 1);
  if (holder.name.endsWith('ThrownBy')) {
    const type = holder === start ? rest.find(({ name }) => name.endsWith('InstanceOf')) : start;
    const implies = /^assertThat(\w+Exception)$/.exec(start.name)?.[1];
    const matcher = { ...matcherNamed('throws', implies === 'NoException'), implies };
    const { name, args } = type ?? start;
    const thrown = { matcher, subject, args: type ? valuesOf(type, scope) : [], label: labelOf(name, type && args) };
    return [
      thrown,
      ...statementsIn(
        rest.filter((link) => link !== type),
        subject,
        scope,
      ),
    ];
  }
  const statements = statementsIn(rest, subject, scope);
  if (statements.length > 0 || (links.at(-1) ?? start).node.parent?.type !== 'expression_statement') return statements;
  // A project's own `assertThatSomething(x)` may be complete.
  return STANDARD.test(start.name)
    ? [{ matcher: NO_MATCHER, subject, args: [], label: 'no matcher' }]
    : [{ matcher: helperNamed(start.name), subject: scope.value(start.node), args: [], label: start.name }];
}

function statementsIn(links: readonly Link[], subject: Value | undefined, scope: Scope): Statement[] {
  let part = '';
  return links.flatMap((link, index): Statement[] => {
    const { name } = link;
    const [args, next] = [valuesOf(link, scope), links[index + 1]];
    const statement = { matcher: matcherNamed(name), subject, part, args, label: labelOf(name, link.args) };
    if (name === 'isWithin' && next) return [joinTolerance(statement, next, scope)];
    if (statement.matcher.claim !== 'other' && name !== 'size') return [statement];
    const message = MESSAGE.exec(name)?.[1];
    if (message === 'That' || (NAVIGATING.test(name) && next)) {
      part += message ? '.getMessage()' : `.${name}(${args.map(({ inlined }) => inlined).join()})`;
      return [];
    }
    if (message !== undefined) {
      return [{ ...statement, part: `${part}.getMessage()`, matcher: matcherNamed(message ? 'contains' : 'equal') }];
    }
    return DESCRIBING.test(name) ? [] : [statement];
  });
}

/** Truth spells a tolerance `isWithin(0.01).of(expected)`. */
function joinTolerance(statement: Statement, next: Link, scope: Scope): Statement {
  const label = `${statement.label}.${labelOf(next.name, next.args)}`;
  return { ...statement, label, matcher: matcherNamed('closeTo'), args: [...valuesOf(next, scope), ...statement.args] };
}

function valuesOf({ args = [] }: Link, scope: Scope): Value[] {
  return args.map((arg) => scope.value(arg));
}
