import { oneOf } from '../../../core/words.ts';
import { helperNamed, matcherNamed } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Chain, Link } from '../../reader/shapes.ts';
import { excerpt, labelOf } from '../../reader/spelling.ts';
import type { Meaning, RawAssertion, RawModifier } from '../../reader/test-language.ts';
import { fluent } from './fluent.ts';
import { hamcrest, junit } from './junit.ts';
import { mockito } from './mockito.ts';

const FAIL = oneOf('fail failBecauseExceptionWasNotThrown shouldHaveThrown');
const FLUENT = oneOf('assertWithMessage assertAbout assert_ thenThrownBy');
const BACKGROUND = oneOf('runAsync supplyAsync submit thenAccept thenRun');
const INTERMEDIATE = oneOf('map peek filter flatMap');
const RESULT = oneOf('andExpect andExpectAll');

export function meaning(chain: Chain, scope: Scope): Meaning | undefined {
  const found = callMeaning(chain, scope);
  return found?.assertions && isUncollected(chain, scope) ? { ...found, uncollected: true } : found;
}

/** Whether the chain starts from soft assertions that their method neither reports nor hands on. */
function isUncollected({ links: [owner] }: Chain, scope: Scope): boolean {
  const made = owner && !owner.args ? scope.lookUp(owner.name).at(-1)?.resolved.node : undefined;
  if (!made?.field('type')?.text.split('.').at(-1)?.startsWith('SoftAssert')) return false;
  const variable = made.parent;
  const block = variable?.parent?.parent;
  const name = variable?.field('name')?.text;
  const ways = ['assertAll', 'errorsCollected', `${name})`, `${name},`, `${name};`];
  return block?.type === 'block' && !ways.some((way) => block.text.includes(way));
}

function callMeaning({ root, links }: Chain, scope: Scope): Meaning | undefined {
  const index = links.findIndex(({ args }) => args);
  const [call, ...rest] = links.slice(index);
  if (!call?.args) return undefined;
  const { name } = call;
  const isBare = index === 0 && !root;
  // The reader looks into a local helper itself, but not at what is asserted on its result.
  const isChained = name.startsWith('assert') && rest.length > 0;
  if (isBare && !isChained && scope.callee(name, call.args.length)) return undefined;
  const args = call.args.map((arg) => scope.value(arg));

  if (FAIL.test(name)) return { fails: true };
  const aborts = name === 'abort' && (isBare || links[0]?.name === 'Assumptions');
  if (aborts || name.startsWith('assume') || name === 'assumingThat')
    return { modifiers: [assumption(call, args, scope)] };
  return (
    mockito(call, args, rest, scope) ??
    assertionCall(call, args, rest, scope, isBare) ??
    (index === 1 ? exceptionRule(call, args) : undefined) ??
    springResults(links, scope) ??
    waiting(links, scope) ??
    deferred({ root, links })
  );
}

function assertionCall(call: Link, args: Value[], rest: Link[], scope: Scope, isBare: boolean): Meaning | undefined {
  const { name } = call;
  if (name === 'assertThat' && args.length > 1 && rest.length === 0) return { assertions: hamcrest(args) };
  const isOwnFluent = name.startsWith('assert') && rest.length > 0 && matcherNamed(name).claim === 'other';
  if (isOwnFluent || name.startsWith('assertThat') || FLUENT.test(name) || (name === 'then' && isBare)) {
    return { assertions: fluent(call, rest, scope) };
  }
  if (name === 'assertAll') return { assertions: [] };
  return name.startsWith('assert') || name === 'expectThrows' ? junit(call, args, scope) : undefined;
}

/** JUnit 4's `ExpectedException`. */
function exceptionRule({ name, args: nodes }: Link, args: Value[]): Meaning | undefined {
  const isOfType = name === 'expect' && args[0]?.written.endsWith('.class');
  if (!isOfType && name !== 'expectMessage') return undefined;
  const [matcher, part] = isOfType ? [matcherNamed('throws'), ''] : [matcherNamed('contain'), '.getMessage()'];
  return { assertions: [{ matcher, part, args, label: labelOf(name, nodes) }] };
}

/** Awaitility's `await().until(cart::isPaid)` fails if that never holds. */
function waiting(links: readonly Link[], scope: Scope): Meaning | undefined {
  const { name, args = [] } = links.at(-1) ?? {};
  const [condition, matcher] = name === 'until' ? args.map((arg) => scope.value(arg)) : [];
  if (!condition || !links.some((link) => link.name === 'await')) return undefined;
  const { shape, node } = condition;
  const subject = shape?.is === 'function' && shape.body ? scope.value(shape.body) : condition;
  if (matcher) return { assertions: hamcrest([subject, matcher]) };
  const [owner, method] = node.type === 'method_reference' ? node.children : [];
  const called = owner ? scope.value(owner, `.${method?.text}()`) : subject;
  return { assertions: [{ matcher: matcherNamed('true'), subject: called, args: [], label: labelOf('until', args) }] };
}

/** A failure on another thread reaches the test only through the result, and a stream runs only once it is ended. */
function deferred({ root, links }: Omit<Chain, 'is'>): Meaning {
  const name = links.at(-1)?.name;
  const isHandedOff = name === 'execute' && /executor|pool/i.test(links.at(-2)?.name ?? '');
  return {
    async: BACKGROUND.test(name) || isHandedOff || (name === 'start' && root?.text.startsWith('new Thread')),
    isLazy:
      INTERMEDIATE.test(name) && (links.some((link) => /[sS]tream$/.test(link.name)) || root?.text.includes('Stream.')),
    handler: links.find((link) => link.name === 'exceptionally')?.args?.[0],
  };
}

function springResults(links: readonly Link[], scope: Scope): Meaning | undefined {
  const results = links.flatMap((link) => (RESULT.test(link.name) ? (link.args ?? []) : []));
  return results.length > 0 ? { assertions: results.map((result) => resultMatcher(scope.value(result))) } : undefined;
}

function assumption({ name, node }: Link, args: Value[], scope: Scope): RawModifier {
  const condition = args.find((arg) => !arg.inlined.startsWith('"'));
  if (name === 'assumeTrue' || name === 'assumingThat') return { effect: 'skip', node, unless: condition };
  if (name === 'assumeFalse') return { effect: 'skip', node, if: condition };
  return { effect: 'skip', node, if: name === 'abort' ? undefined : scope.value(node).inlined };
}

/** Spring's `andExpect(status().isOk())`. */
function resultMatcher(value: Value): RawAssertion {
  const { shape, scope, node } = value;
  const links = shape?.is === 'chain' ? shape.links : [];
  const [last, owner] = [links.at(-1), links.at(-2)];
  const label = excerpt(node.text);
  if (!last || !owner) return { matcher: helperNamed('andExpect'), subject: value, args: [], label };
  const args = (last.args ?? []).map((arg) => scope.value(arg));
  const status = {
    ...matcherNamed(/^is\dxx/.test(last.name) ? 'contain' : 'equal'),
    implies: args[0] ? undefined : last.name,
  };
  return {
    matcher: owner.name === 'status' ? status : matcherNamed(last.name),
    subject: scope.value(owner.node),
    args,
    label,
  };
}
