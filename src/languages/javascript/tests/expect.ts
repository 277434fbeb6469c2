import { lastCallIn, oneOf } from '../../../core/words.ts';
import type { Link, Meaning, Statement } from '../../reader/dialect.ts';
import { matcherNamed, NO_MATCHER } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import { labelOf } from '../../reader/spelling.ts';
import { isStatement } from './names.ts';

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
  toHaveAttribute toHaveClass toHaveCSS toHaveId toHaveScreenshot`);
const PRIMITIVE = oneOf('number string boolean bigint symbol void never unknown any');
/** In Playwright's default viewport. */
const PIXELS = 1280 * 720;
const PROMISE_METHOD = oneOf('then catch finally');
const ASYMMETRIC: Readonly<Record<string, string>> = { any: 'instanceOf', anything: 'defined', closeTo: 'closeTo' };

/** A chain that starts with `expect`. */
export function expectation(links: readonly Link[], scope: Scope): Meaning | undefined {
  const index = links.findIndex(({ args }) => args);
  const start = links[index];
  if (!start) return undefined;
  const { name } = start;
  if (name === 'assertions' || name === 'hasAssertions') return { plans: true };
  if (name === 'fail' || name === 'unreachable') return { fails: true };
  const rest = links.slice(index + 1);
  const takesSubject = index === 0 || name === 'soft' || name === 'poll' || name === 'element';
  // An expectation that is kept in a variable gets its matcher later.
  if (!takesSubject || (rest.length === 0 && !isStatement(start.node))) return { statements: [] };
  const subject = start.args?.[0] ?? start.types;
  // The compiler checks the value of `expectTypeOf<T>(value)` against `T`.
  if (name === 'expectTypeOf' && rest.length === 0 && subject && start.types && subject !== start.types) {
    const statement = {
      matcher: matcherNamed('assignableTo'),
      subject: scope.value(subject),
      label: name + start.types.text,
    };
    return { statements: [onType({ ...statement, args: [scope.value(start.types)] })] };
  }
  const meaning = fluent(subject && scope.value(subject), start, rest, scope);
  // A type is checked by the compiler, whatever the value.
  const isOfType = name === 'expectTypeOf' || rest[0]?.name === 'type';
  return isOfType ? { ...meaning, statements: meaning.statements?.map(onType) } : meaning;
}

function onType(statement: Statement): Statement {
  const { matcher, part = '' } = statement;
  const implies = matcher.name.slice('toBe'.length).toLowerCase();
  return {
    ...statement,
    part: `${part}:type`,
    matcher: PRIMITIVE.test(implies) ? { ...matcher, claim: 'equal', implies } : matcher,
  };
}

/** What follows `expect(subject)` or `subject.should`: `.not.toBe(1)`, or chai's `.to.equal(1)`. */
export function fluent(subject: Value | undefined, start: Link, links: readonly Link[], scope: Scope): Meaning {
  const statements: Statement[] = [];
  let [negated, rejects, part, said] = [false, false, '', ''];
  for (const { name, args, types } of links) {
    if (PROMISE_METHOD.test(name)) break;
    negated ||= name === 'not';
    rejects ||= name === 'rejects';
    said += said ? `.${name}` : name;
    if (args ? name === 'withContext' : !PROPERTY.test(name)) {
      if (!args && !CONNECTIVE.test(name)) part += `.${name}`;
      continue;
    }
    const given = (types && !args?.length ? [types] : (args ?? [])).map((node) => scope.value(node));
    const label = labelOf(said + (types?.text ?? ''), args);
    const statement = { matcher: matcherNamed(name, negated), subject, part, args: given, label };
    statements.push(refine(statement, rejects));
    if (name === 'property' && args?.length === 1) part += `.${given[0]?.inlined.slice(1, -1)}`;
    said = '';
  }
  if (statements.length === 0) statements.push({ matcher: NO_MATCHER, subject, args: [], label: 'no matcher' });
  const isOnPage = () => scope.file.mentions('playwright') || /\bpage\b|[lL]ocator/.test(subject?.inlined ?? '');
  const isAsync = ({ name }: Link) => ASYNC.test(name) || (WAITING.test(name) && isOnPage());
  return { statements, async: isAsync(start) || links.some(isAsync) };
}

/** Corrects a matcher whose meaning depends on its arguments. */
function refine(statement: Statement, rejects: boolean): Statement {
  const { matcher, args } = statement;
  const { name, claim, negated } = matcher;
  const [first, second] = args;
  if (name === 'toBeCloseTo') return { ...statement, slack: 10 ** -Number(second?.inlined ?? 2) / 2 || undefined };
  if (name === 'toHaveScreenshot') return { ...statement, slack: pixelsAllowed(args.at(-1)?.inlined ?? '') };
  if (name === 'toBeDefined' && negated && isNullableQuery(statement)) return { ...statement, vacuous: true };
  if (name === 'toSatisfy' && first?.inlined.endsWith('=>true')) return { ...statement, vacuous: true };
  if (name === 'toHaveBeenNthCalledWith' || name === 'nthCalledWith') return { ...statement, args: args.slice(1) };
  // Chai takes the error's type and then its message.
  if (claim === 'throws' && second && !name.startsWith('to'))
    return { ...statement, matcher: { ...matcher, variadic: true } };
  if (rejects && (claim === 'kind' || claim === 'truthy' || name === 'toBeDefined')) {
    return { ...statement, matcher: { ...matcherNamed('throws'), name } };
  }
  if ((name === 'toHaveProperty' || name === 'property') && first && /^"[\w.]+"$/.test(first.inlined)) {
    const part = `${statement.part}.${first.inlined.slice(1, -1)}`;
    return { ...statement, part, args: args.slice(1), matcher: matcherNamed(second ? 'equal' : 'defined', negated) };
  }
  if (claim !== 'equal' || matcher.variadic || !first) return statement;

  // `toEqual(expect.any(Number))` is no equality, and neither is a match with a pattern.
  const expected = first.resolved;
  if (expected.node.type === 'regex' && WAITING.test(name))
    return { ...statement, matcher: matcherNamed('match', negated) };
  const { shape, node } = expected;
  const asymmetric = node.text.startsWith('expect.') && shape?.is === 'chain' ? shape.links[1] : undefined;
  if (!asymmetric?.args) return statement;
  const inner = asymmetric.args.map((arg) => expected.scope.value(arg));
  return { ...statement, matcher: matcherNamed(ASYMMETRIC[asymmetric.name] ?? 'contain', negated), args: inner };
}

function pixelsAllowed(options: string): number | undefined {
  const [, unit, amount] = /maxDiffPixel(s|Ratio):([^,}]+)/.exec(options) ?? [];
  if (amount) return Number(amount.replaceAll('_', '')) * (unit === 's' ? 1 : PIXELS);
  return options === '' || options.startsWith('"') || options.startsWith('{') ? 0 : undefined;
}

/** These give `null` when they find nothing, and that is defined too. */
function isNullableQuery({ subject, part }: Statement): boolean {
  const name = !part && subject?.inlined.endsWith(')') ? lastCallIn(subject.inlined) : '';
  return (name.startsWith('queryBy') || name === 'querySelector') && !subject?.inlined.includes('?.');
}
