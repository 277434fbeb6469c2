import { lastCallIn, oneOf } from '../../../core/words.ts';
import { thunkBody } from '../../reader/claims.ts';
import { matcherNamed, NO_MATCHER } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Link } from '../../reader/shapes.ts';
import { labelOf } from '../../reader/spelling.ts';
import type { Meaning, RawAssertion } from '../../reader/test-language.ts';
import { isStatement } from './names.ts';
import { rejection } from './types.ts';

/** Words that only make a chain read well, or that change nothing about its subject. */
const CONNECTIVE = oneOf(`to be been is that which and has have with at of same but does still also deep nested own
  ordered any all itself eventually resolves rejects branded soft not include includes contain contains type`);
/** Chai asserts these when they are read. */
const PROPERTY = oneOf(`ok true false null undefined NaN exist empty finite extensible sealed frozen called calledOnce
  calledTwice calledThrice fulfilled rejected visible hidden checked disabled enabled selected focused`);
const ASYNC = oneOf('resolves rejects eventually poll expectAsync rejected rejectedWith fulfilled toPass');
/** Playwright's matchers, which wait for the page. Testing Library's of the same names do not. */
const WAITING = oneOf(`toBeAttached toBeChecked toBeDisabled toBeEditable toBeEmpty toBeEnabled toBeFocused toBeHidden
  toBeInViewport toBeVisible toBeOK toContainText toHaveText toHaveCount toHaveURL toHaveTitle toHaveValue toHaveValues
  toHaveAttribute toHaveClass toHaveCSS toHaveId toHaveScreenshot toContainClass toHaveRole toHaveJSProperty
  toHaveAccessibleName toHaveAccessibleDescription toHaveAccessibleErrorMessage toMatchAriaSnapshot`);
const PRIMITIVE = oneOf('number string boolean bigint symbol void never unknown any');
/** In Playwright's default viewport. */
const PIXELS = 1280 * 720;
const PROMISE_METHOD = oneOf('then catch finally');
const ASYMMETRIC: Readonly<Record<string, string>> = { any: 'instanceOf', anything: 'defined', closeTo: 'closeTo' };
const BY_NAME: Readonly<Record<string, (assertion: RawAssertion) => Partial<RawAssertion> | false | undefined>> = {
  toBeCloseTo: ({ args }) => ({ slack: 10 ** -Number(args[1]?.inlined ?? 2) / 2 || undefined }),
  toHaveScreenshot: ({ args }) => ({ slack: pixelsAllowed(args.at(-1)?.inlined ?? '') }),
  toBeDefined: (assertion) => assertion.matcher.negated && isNullableQuery(assertion) && { vacuous: true },
  toSatisfy: ({ args }) => args[0]?.inlined.endsWith('=>true') && { vacuous: true },
  toHaveBeenNthCalledWith: ({ args }) => ({ args: args.slice(1) }),
  toHaveNthReturnedWith: nthResult,
  toHaveNthResolvedWith: nthResult,
  nthCalledWith: ({ args }) => ({ args: args.slice(1) }),
  toHaveProperty: onProperty,
  property: onProperty,
};

/** A chain that starts with `expect`. */
export function expectation(links: readonly Link[], scope: Scope): Meaning | undefined {
  const index = links.findIndex(({ args }) => args);
  const start = links[index];
  if (!start) return undefined;
  const { name } = start;
  if (name === 'assertions' || name === 'hasAssertions') return { countsAssertions: true };
  if (name === 'fail' || name === 'unreachable') return { fails: true };
  const rest = links.slice(index + 1);
  const takesSubject = index === 0 || name === 'soft' || name === 'poll' || name === 'element';
  // An expectation that is kept in a variable gets its matcher later.
  if (!takesSubject || (rest.length === 0 && !isStatement(start.node))) return { assertions: [] };
  const subject = start.args?.[0] ?? start.types;
  if (rest.length === 0 && isAboutType(start)) return { assertions: typeAlone(start, scope) };
  const meaning = fluent(subject && checkedBy(name, scope.value(subject)), start, rest, scope);
  // A type is checked by the compiler, whatever the value.
  const isOfType = name === 'expectTypeOf' || rest[0]?.name === 'type';
  return isOfType ? { assertions: meaning.assertions?.map(onType) } : meaning;
}

const isAboutType = ({ name, types }: Link) => name === 'expectTypeOf' || types !== undefined;

/** `poll` calls the function that it is given. */
const checkedBy = (name: string, given: Value) => (name === 'poll' ? thunkBody(given) : given);

/** The compiler checks the value of `expectTypeOf<T>(value)` against `T`. Without `T` it is only there to be compiled. */
function typeAlone({ name, args: [value] = [], types }: Link, scope: Scope): RawAssertion[] {
  if (!value || !types) return [];
  const [subject, args] = [scope.value(value), [scope.value(types)]];
  return [onType({ matcher: matcherNamed('assignableTo'), subject, args, label: name + types.text })];
}

function onType(assertion: RawAssertion): RawAssertion {
  const { matcher, part = '' } = assertion;
  if (matcher.name === 'toRaiseError' && !matcher.negated) return rejection(assertion.subject, assertion.label);
  const implies = matcher.name.slice('toBe'.length).toLowerCase();
  return {
    ...assertion,
    part: `${part}:type`,
    matcher: PRIMITIVE.test(implies) ? { ...matcher, claim: 'equal', implies } : matcher,
  };
}

/** What follows `expect(subject)` or `subject.should`: `.not.toBe(1)`, or chai's `.to.equal(1)`. */
export function fluent(subject: Value | undefined, start: Link, links: readonly Link[], scope: Scope): Meaning {
  const end = links.findIndex(({ name }) => PROMISE_METHOD.test(name));
  const assertions = assertionsIn(subject, end < 0 ? links : links.slice(0, end), scope);
  if (assertions.length === 0) assertions.push({ matcher: NO_MATCHER, subject, args: [], label: 'no matcher' });
  const isOnPage = () => scope.file.mentions('playwright') || /\bpage\b|[lL]ocator/.test(subject?.inlined ?? '');
  const isAsync = ({ name }: Link) => ASYNC.test(name) || (WAITING.test(name) && isOnPage());
  return { assertions, async: isAsync(start) || links.some(isAsync) };
}

function assertionsIn(subject: Value | undefined, links: readonly Link[], scope: Scope): RawAssertion[] {
  let [negated, rejects, part] = [false, false, ''];
  const said: string[] = [];
  return links.flatMap(({ name, args, types }, index) => {
    negated ||= name === 'not';
    rejects ||= name === 'rejects';
    said.push(name);
    const isMatcher = args ? name !== 'withContext' : assertsWhenRead(links, index);
    if (!isMatcher && !args && !CONNECTIVE.test(name)) part += `.${name}`;
    if (!isMatcher) return [];
    const given = (types && !args?.length ? [types] : (args ?? [])).map((node) => scope.value(node));
    const label = labelOf(said.splice(0).join('.') + (types?.text ?? ''), args);
    const assertion = refine({ matcher: matcherNamed(name, negated), subject, part, args: given, label }, rejects);
    if (name === 'property' && args?.length === 1) part += `.${given[0]?.inlined.slice(1, -1)}`;
    return assertion;
  });
}

function assertsWhenRead(links: readonly Link[], index: number): boolean {
  const name = links[index]?.name ?? '';
  if (PROPERTY.test(name)) return true;
  // Chai throws on a word that it does not know, so one that ends its chain is an assertion that a plugin has added.
  const endsChaiChain = index === links.length - 1 && links[0]?.name === 'to';
  return endsChaiChain && !CONNECTIVE.test(name) && matcherNamed(name).claim === 'other';
}

/** Corrects a matcher whose meaning depends on its arguments. */
function refine(assertion: RawAssertion, rejects: boolean): RawAssertion {
  const { matcher, args } = assertion;
  const { name, claim } = matcher;
  const special = Object.hasOwn(BY_NAME, name) && BY_NAME[name]?.(assertion);
  if (special) return { ...assertion, ...special };
  // Chai takes the error's type and then its message.
  if (claim === 'throws' && args[1] && !name.startsWith('to'))
    return { ...assertion, matcher: { ...matcher, variadic: true } };
  if (rejects && (claim === 'kind' || claim === 'truthy' || name === 'toBeDefined')) {
    return { ...assertion, matcher: { ...matcherNamed('throws'), name } };
  }
  return claim === 'equal' && !matcher.variadic && args[0] ? asPattern(assertion, args[0].resolved) : assertion;
}

function nthResult({ matcher, args }: RawAssertion): Partial<RawAssertion> {
  return { matcher: { ...matcher, claim: 'equal', variadic: false }, args: args.slice(1) };
}

function onProperty({ part, matcher, args: [key, ...args] }: RawAssertion): Partial<RawAssertion> | false {
  if (!key || !/^"[\w.]+"$/.test(key.inlined)) return false;
  const name = args.length > 0 ? 'equal' : 'defined';
  return { part: `${part}.${key.inlined.slice(1, -1)}`, args, matcher: matcherNamed(name, matcher.negated) };
}

/** `toEqual(expect.any(Number))` is no equality, and neither is a match with a pattern. */
function asPattern(assertion: RawAssertion, { shape, node, scope }: Value): RawAssertion {
  const { name, negated } = assertion.matcher;
  if (node.type === 'regex' && WAITING.test(name)) return { ...assertion, matcher: matcherNamed('match', negated) };
  const asymmetric = node.text.startsWith('expect.') && shape?.is === 'chain' ? shape.links[1] : undefined;
  if (!asymmetric?.args) return assertion;
  const args = asymmetric.args.map((arg) => scope.value(arg));
  return { ...assertion, matcher: matcherNamed(ASYMMETRIC[asymmetric.name] ?? 'contain', negated), args };
}

function pixelsAllowed(options: string): number | undefined {
  const [, unit, amount] = /maxDiffPixel(s|Ratio):([^,}]+)/.exec(options) ?? [];
  if (amount) return Number(amount.replaceAll('_', '')) * (unit === 's' ? 1 : PIXELS);
  return options === '' || options.startsWith('"') || options.startsWith('{') ? 0 : undefined;
}

/** These give `null` when they find nothing, and that is defined too. */
function isNullableQuery({ subject, part }: RawAssertion): boolean {
  const name = !part && subject?.inlined.endsWith(')') ? lastCallIn(subject.inlined) : '';
  return (name.startsWith('queryBy') || name === 'querySelector') && !subject?.inlined.includes('?.');
}
