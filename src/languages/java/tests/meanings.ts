import type { SyntaxNode } from '../../../core/syntax.ts';
import { baseName } from '../../../core/text.ts';
import type { Chain, Link, Meaning, Statement } from '../../reader/dialect.ts';
import { helperNamed, matcherNamed, NO_MATCHER } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import { excerpt } from '../../reader/spelling.ts';

const FLUENT = /^(?:assertThat\w*|assertWithMessage|assertAbout|assert_|then|thenThrownBy)$/;
/** Links that describe an assertion or set it up. */
const DESCRIBING =
  /^(?:as|describedAs|named|withFailMessage|overridingErrorMessage|withMessage|using\w+|ignoring\w+|that|and|inOrder)$/;
/** Links that go on to a part of the subject. */
const NAVIGATING =
  /^(?:extracting|flatExtracting|filteredOn|first|last|element|singleElement|get|cause|rootCause|as[A-Z]\w+|has\w+That|size)$/;
const MESSAGE = /^(?:has|with)Message(\w*)$/;
const MESSAGE_MATCHERS: Readonly<Record<string, string>> = { '': 'equal', That: '' };
const VERIFY_MODES: Readonly<Record<string, [string, string?]>> = {
  times: ['calledTimes'],
  never: ['calledTimes', '0'],
  only: ['calledTimes', '1'],
  atLeast: ['sizeGreaterThanOrEqualTo'],
  atLeastOnce: ['sizeGreaterThanOrEqualTo', '1'],
  atMost: ['atMost'],
};

const label = ({ name, args = [] }: Link) => excerpt(`${name}(${args.map(({ text }) => text).join(', ')})`);

export function meaning({ root, links }: Chain, scope: Scope): Meaning | undefined {
  const index = links.findIndex(({ args }) => args);
  const call = links[index];
  if (!call?.args) return undefined;
  const { name, node } = call;
  const rest = links.slice(index + 1);
  const args = call.args.map((arg) => scope.value(arg));
  const [first] = args;
  const isLocal = index === 0 && !root && scope.callee(name, args.length) !== undefined;
  if (isLocal) return undefined;

  if (name === 'fail' || name === 'failBecauseExceptionWasNotThrown') return { fails: true };
  if (/^assume|^abort$/.test(name) && (name !== 'abort' || index === 0 || links[0]?.name === 'Assumptions')) {
    const condition = args.find((arg) => !arg.inlined.startsWith('"'));
    const when = name === 'assumeTrue' ? { unless: condition } : name === 'assumeFalse' ? { if: condition } : undefined;
    return {
      switches: [{ effect: 'skip', node, ...(when ?? (name === 'abort' ? {} : { if: scope.value(node).inlined })) }],
    };
  }
  if (name === 'verify' && first && rest[0]) return { statements: verification(first, args[1], rest[0]) };
  if (name === 'then' && first && rest[0]?.name === 'should' && rest[1]) {
    return { statements: verification(first, rest[0].args?.[0] && scope.value(rest[0].args[0]), rest[1]) };
  }
  if (name === 'assertThat' && args.length > 1 && rest.length === 0) return { statements: hamcrest(args) };
  if (FLUENT.test(name) && (name !== 'then' || index === 0)) return fluent(call, rest, scope);
  if (/^(?:assert|expectThrows$)/.test(name) && name !== 'assertAll') return classic(call, args, scope);
  if (/^verify(?:No|Zero)\w+/.test(name) || (/^expect(?:Message|Cause)?$/.test(name) && index === 1)) {
    const matcher = name === 'expect' ? matcherNamed('throws') : helperNamed(name);
    return {
      statements: [{ matcher, subject: name === 'expect' ? undefined : scope.value(node), args, label: label(call) }],
    };
  }
  const results = links.filter((link) => /^andExpect(?:All)?$/.test(link.name));
  if (results.length > 0)
    return { statements: results.flatMap(({ args = [] }) => args.map((arg) => resultMatcher(scope.value(arg)))) };
  return mock(call, rest, scope);
}

/** JUnit's `assertEquals(expected, actual)`, and TestNG's `assertEquals(actual, expected)`. */
function classic(call: Link, given: Value[], scope: Scope): Meaning | undefined {
  const { text } = scope.file.source;
  const named = matcherNamed(call.name);
  if (named.claim === 'other' || given.length === 0) return undefined;
  const isUnary = named.implies !== undefined || call.name === 'assertDoesNotThrow';
  const needed = isUnary ? 1 : 2;
  const isString = (value: Value | undefined) => value?.inlined.startsWith('"');
  const isJUnit4 = /\borg\.junit\.Assert\b|\bjunit\.framework\b/.test(text) && !text.includes('jupiter.api.Assertions');
  const hasMessageFirst =
    given.length > needed && isJUnit4 && (isString(given[0]) || isUnary || given.length > 3 || !isDelta(given[2]));
  const [first, second, third] = hasMessageFirst ? given.slice(1) : given;
  const isActualFirst = isUnary || (named.claim === 'equal' && text.includes('org.testng.Assert'));
  const [subject, expected] = isActualFirst || !second ? [first, isUnary ? undefined : second] : [second, first];
  const delta = named.claim === 'equal' && !isUnary && isDelta(third) ? third : undefined;
  const matcher = delta ? { ...named, claim: 'close' as const } : named;
  const args = [expected, delta].filter((value) => value !== undefined);
  return { statements: [{ matcher, subject, args, label: label(call) }] };
}

function isDelta(value: Value | undefined): boolean {
  return /^[\d.]|^[\w.]*(?:delta|eps|tolerance|precision)\w*$/i.test(value?.inlined ?? '');
}

/** AssertJ's and Truth's `assertThat(actual).isEqualTo(expected)`. */
function fluent(start: Link, links: Link[], scope: Scope): Meaning {
  const valuesOf = ({ args = [] }: Link) => args.map((arg) => scope.value(arg));
  const holder = links.find(({ name }) => name === 'that' || name === 'isThrownBy') ?? start;
  const [subject] = valuesOf(holder);
  const statements: Statement[] = [];
  const isThrown = /ThrownBy$/.test(holder.name);
  let part = '';
  if (isThrown) {
    const type = holder === start ? links.find(({ name }) => /InstanceOf$/.test(name)) : start;
    const implied = /^assertThat(\w+Exception)$/.exec(start.name)?.[1];
    const matcher = { ...matcherNamed('throws', implied === 'NoException'), implies: implied };
    statements.push({ matcher, subject, args: type ? valuesOf(type) : [], label: label(type ?? start) });
    links = links.filter((link) => link !== type && link !== holder);
  }
  for (const [index, link] of links.entries()) {
    const { name } = link;
    const args = valuesOf(link);
    const message = name === 'withMessage' && !isThrown ? undefined : MESSAGE.exec(name)?.[1];
    const next = links[index + 1];
    const statement = { subject, part, args, label: label(link) };
    if (message === 'That') part += '.getMessage()';
    else if (message !== undefined) {
      statements.push({
        ...statement,
        part: `${part}.getMessage()`,
        matcher: matcherNamed(MESSAGE_MATCHERS[message] ?? 'contain'),
      });
    } else if (name === 'isWithin' && next) {
      const label = `${statement.label}.of(${next.args?.[0]?.text})`;
      statements.push({ ...statement, label, matcher: matcherNamed('closeTo'), args: [...valuesOf(next), ...args] });
    } else if (NAVIGATING.test(name) && next) part += `.${name}(${args.map(({ inlined }) => inlined).join()})`;
    else if (name === 'inOrder') statements.push({ ...statement, matcher: matcherNamed(name) });
    else if (!DESCRIBING.test(name) && name !== 'of') statements.push({ ...statement, matcher: matcherNamed(name) });
  }
  if (statements.length > 0) return { statements };
  const isDropped = (links.at(-1) ?? start).node.parent?.type === 'expression_statement';
  if (!isDropped) return { statements };
  const isOwn = !/^(?:assertThat|assertWithMessage|assertThatCode)$/.test(start.name);
  const matcher = isOwn ? helperNamed(start.name) : NO_MATCHER;
  return {
    statements: [{ matcher, subject: isOwn ? scope.value(start.node) : subject, args: [], label: 'no matcher' }],
  };
}

/** Hamcrest's `assertThat(reason, actual, is(not(equalTo(expected))))`. */
function hamcrest(args: Value[]): Statement[] {
  const [subject, matcher] = args.slice(-2) as [Value, Value];
  const text = excerpt(matcher.node.text);
  const read = (value: Value, negated: boolean, ofSize?: boolean): Statement[] => {
    const { shape, scope } = value.resolved;
    const link = shape?.is === 'chain' ? shape.links.at(-1) : undefined;
    const inner = link?.args?.map((arg) => scope.value(arg)) ?? [];
    const wraps = link && /^(?:is|not|allOf|hasSize)$/.test(link.name);
    if (wraps)
      return inner.flatMap((each) => read(each, negated !== (link.name === 'not'), ofSize || link.name === 'hasSize'));
    // Hamcrest's `contains` means exactly these, in this order.
    const named = matcherNamed(link?.name === 'contains' ? 'containsExactly' : (link?.name ?? ''), negated);
    const isValue = value !== matcher && named.claim === 'other';
    const statement = isValue
      ? { matcher: matcherNamed('equal', negated), args: [value] }
      : { matcher: named, args: inner };
    return [
      {
        ...statement,
        matcher: { ...statement.matcher, ofSize: ofSize || statement.matcher.ofSize },
        subject,
        label: text,
      },
    ];
  };
  return matcher.node.type === 'method_invocation' || matcher.node.type === 'identifier'
    ? read(matcher, false)
    : [{ matcher: matcherNamed('true'), subject: matcher, args: [], label: text }];
}

/** Mockito's `verify(mock, times(2)).call(argument)`: one claim on how often, and one on the arguments. */
function verification(mock: Value, mode: Value | undefined, call: Link): Statement[] {
  const { scope } = mock;
  const how = mode?.shape?.is === 'chain' ? mode.shape.links.at(-1) : undefined;
  const [name, implies] = VERIFY_MODES[how?.name ?? 'only'] ?? ['calledTimes', '1'];
  const values = (nodes: readonly SyntaxNode[] = []) => nodes.map((node) => scope.value(node));
  const common = { subject: mock, label: `verify(${mode ? `…, ${mode.node.text}` : '…'}).${label(call)}` };
  const matcher = { ...matcherNamed(name), implies, ofSize: true };
  const often: Statement = { ...common, part: `.${call.name}()`, matcher, args: values(how?.args) };
  if (!call.args?.length || how?.name === 'never') return [often];
  return [often, { ...common, part: `.${call.name}`, matcher: matcherNamed('calledWith'), args: values(call.args) }];
}

/** Spring's `andExpect(status().isOk())`. */
function resultMatcher(value: Value): Statement {
  const links = value.shape?.is === 'chain' ? value.shape.links : [];
  const [last, owner] = [links.at(-1), links.at(-2)];
  const text = excerpt(value.node.text);
  if (!last || !owner) return { matcher: helperNamed('andExpect'), subject: value, args: [], label: text };
  const args = (last.args ?? []).map((arg) => value.scope.value(arg));
  const isStatus = owner.name === 'status';
  const exact = {
    ...matcherNamed(/^is\dxx/.test(last.name) ? 'contain' : 'equal'),
    implies: args[0] ? undefined : last.name,
  };
  return {
    matcher: isStatus ? exact : matcherNamed(last.name),
    subject: value.scope.value(owner.node),
    args,
    label: text,
  };
}

function mock({ name, args: [first] = [], node }: Link, rest: Link[], scope: Scope): Meaning | undefined {
  if (!first) return undefined;
  const own = baseName(scope.file.source.path).replace(/Tests?\.java$/, '.class');
  if (name === 'mock' && first.text === own) return { switches: [{ effect: 'mock', node }] };
  const stubbed =
    /^do[A-Z]/.test(name) && rest[0]?.name === 'when' && rest[1] && `${rest[0].args?.[0]?.text}.${rest[1].name}(`;
  const target = /^(?:when|given)$/.test(name) && rest[0] ? scope.value(first).written.replace(/\(.*/, '(') : stubbed;
  return target ? { switches: [{ effect: 'mock', node: rest.at(-1)?.node ?? node, target }] } : undefined;
}
