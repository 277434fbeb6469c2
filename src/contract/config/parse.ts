import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import * as v from 'valibot';
import { UserError } from '../../core/errors.ts';
import { CONFIG_FILE, type Config } from '../../core/policy.ts';
import { clip, lineFinder, oneLine } from '../../core/text.ts';
import { suggest } from './nearest.ts';
import { configSchema } from './schema.ts';
import { GUARD_OFF, TOOLCHAIN_GATE, waiverFault } from './waivers.ts';

type Path = (string | number)[];

interface Problem {
  path: Path;
  message: string;
  /** Set where the key is at fault rather than its value. */
  inKey?: boolean;
}

const MAX_PROBLEMS = 10;
const TYPE_NAMES: Record<string, string> = {
  Array: 'a list',
  Object: 'an object',
  boolean: 'true or false',
  number: 'a number',
  string: 'a string',
};

/** Throws a `UserError` with one line for each problem, at its place in the file. */
export function parseConfig(text: string, ruleNames: readonly string[]): Config {
  const failure = (faults: { offset: number; message: string }[]) => {
    const lines = faults.slice(0, MAX_PROBLEMS).map(({ offset, message }) => {
      const column = offset - text.slice(0, offset).lastIndexOf('\n');
      return `${CONFIG_FILE}:${lineFinder(text)(offset)}:${column}: ${oneLine(message)}`;
    });
    return new UserError(lines.join('\n'));
  };

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  const [error] = errors;
  if (error || !root) throw failure([{ offset: error?.offset ?? 0, message: syntaxFault(text, error) }]);

  const schema = configSchema(ruleNames);
  const result = v.safeParse(schema, getNodeValue(root), { abortPipeEarly: true });
  const problems = [
    ...misshapen(root, schema, []),
    ...(result.success
      ? conflicts(result.output, ruleNames)
      : result.issues.flatMap((issue) => explain(issue, schema))),
  ];
  if (result.success && problems.length === 0) return result.output;
  const faults = problems.map((problem) => ({ offset: offsetOf(root, problem), message: describe(problem) }));
  throw failure(faults.sort((a, b) => a.offset - b.offset));
}

function syntaxFault(text: string, error: ParseError | undefined): string {
  if (!error || !text.trim()) return 'the file is empty; the least that it can hold is {}';
  const code = printParseErrorCode(error.error);
  if (code === 'InvalidCommentToken') return 'JSON allows no comments';
  const isAfterComma = text.slice(0, error.offset).trimEnd().endsWith(',');
  if (isAfterComma && /[\]}]/.test(text.charAt(error.offset))) return 'JSON allows no comma after the last entry';
  if (/['‘’“”]/.test(text.charAt(error.offset))) return 'JSON takes only straight double quotes';
  return `not valid JSON: ${code.replace(/\B[A-Z]/g, ' $&').toLowerCase()}`;
}

/** The parts of a schema that lead to the schemas within it. */
interface Shape {
  type: string;
  wrapped?: Shape;
  item?: Shape;
  value?: Shape;
  entries?: Record<string, Shape>;
  options?: readonly unknown[];
}

function shapeAt(shape: Shape | undefined, [step, ...rest]: Path): Shape | undefined {
  const inner = shape?.wrapped ?? shape;
  return step === undefined ? inner : shapeAt(inner?.entries?.[step] ?? inner?.item ?? inner?.value, rest);
}

/** What the library would pass over: a repeated key, a list in place of an object, and each unknown key but the first. */
function misshapen(node: Node, schema: Shape, path: Path): Problem[] {
  const children = node.children ?? [];
  const shape = shapeAt(schema, path);
  if (!shape) return [];
  if (node.type === 'array') {
    if (shape.entries || shape.value) return [{ path, message: 'must be an object, not a list' }];
    return children.flatMap((child, index) => misshapen(child, schema, [...path, index]));
  }
  const known = Object.keys(shape.entries ?? {});
  const seen = new Set<string>();
  return children.flatMap(({ children: [name, value] = [] }) => {
    const key: string = name?.value;
    const problem = (message: string) => ({ path: [...path, key], inKey: true, message });
    if (seen.has(key)) return problem('is given twice');
    seen.add(key);
    if (shape.type !== 'strict_object' || known.includes(key)) return misshapen(value as Node, schema, [...path, key]);
    if (path[0] !== 'rules') return problem(`is not a known key; ${suggest(key, known)}`);
    return problem(key === GUARD_OFF ? 'cannot be changed' : `is not a known rule; ${suggest(key, known)}`);
  });
}

function explain(issue: v.BaseIssue<unknown>, schema: Shape): Problem[] {
  const path = (issue.path ?? []).map(({ key }) => key as string | number);
  if (issue.kind === 'validation') return [{ path, message: issue.message }];
  if (issue.path?.at(-1)?.origin === 'key') return issue.input === undefined ? [{ path, message: 'is missing' }] : [];
  const given = TYPE_NAMES[issue.received] ?? clip(issue.received, 40);
  const options = shapeAt(schema, path)?.options?.map(String);
  if (options) return [{ path, message: `cannot be ${given}; ${suggest(String(issue.input), options)}` }];
  return [{ path, message: `must be ${TYPE_NAMES[issue.expected ?? ''] ?? issue.expected}, not ${given}` }];
}

/** Version 1 of the format has always left every other name to gates, so a later rule cannot take one away. */
const FIRST_RULES =
  'weak-test syntax stub-prod new-dep silenced scope anchor unapproved frozen-api boundary obligation';

/** Faults that lie between two parts of the file. */
function conflicts({ gates, waivers }: Config, ruleNames: readonly string[]): Problem[] {
  const names = gates.map(({ name }) => name);
  const reserved = [...FIRST_RULES.split(' '), GUARD_OFF, TOOLCHAIN_GATE];
  return [
    ...names.flatMap((name, index) => {
      const isTaken = reserved.includes(name) || names.indexOf(name) < index;
      return isTaken ? { path: ['gates', index, 'name'], message: 'is the name of a rule or of another gate' } : [];
    }),
    ...waivers.flatMap((waiver, index) => {
      const { rule } = waiver;
      const known = [...ruleNames, ...names, TOOLCHAIN_GATE];
      if (rule && !known.includes(rule)) {
        return { path: ['waivers', index, 'rule'], message: `cannot be "${rule}"; ${suggest(rule, known)}` };
      }
      const isOfGate = waiver.file === undefined && names.includes(rule ?? '');
      const message = isOfGate ? undefined : waiverFault(waiver, ruleNames);
      return message ? { path: ['waivers', index], message } : [];
    }),
  ];
}

function offsetOf(root: Node, { path, inKey }: Problem): number {
  const node = findNodeAtLocation(root, path) ?? findNodeAtLocation(root, path.slice(0, -1)) ?? root;
  return (inKey ? (node.parent ?? node) : node).offset;
}

function describe({ path, message }: Problem): string {
  const place = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${clip(step, 40)}`)).join('');
  return `${place.replace(/^\./, '') || 'the file'} ${message}`;
}
