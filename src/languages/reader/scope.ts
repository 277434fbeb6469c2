import { groupBy } from '../../core/collections.ts';
import { lazy } from '../../core/lazy.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import type { Callable, Shape, TestSyntax, Variable } from './shapes.ts';
import { type Speller, speller, substitute } from './spelling.ts';

/** Longer values keep their name, which also bounds what a chain of definitions can grow to. */
const MAX_INLINED = 600;
const MAX_ALIASES = 8;
const ASSIGNMENT = /(?<![\w$.])([\w$]+)\s*(?:[-+*/%|&^?]{0,2}=(?![=>])|\+\+|--)|(?:\+\+|--)([\w$]+)/g;

export interface TestFile extends Speller {
  source: Source;
  syntax: TestSyntax;
  shapeOf(node: SyntaxNode): Shape | undefined;
  /** Whether the file has this text anywhere, which is how its libraries are told. */
  mentions(text: string): boolean;
}

export function fileScope(source: Source, syntax: TestSyntax): Scope {
  const shapes = new Map<SyntaxNode, Shape | undefined>();
  const shapeOf = (node: SyntaxNode) => {
    if (!shapes.has(node)) shapes.set(node, syntax.shapes[node.type]?.(node));
    return shapes.get(node);
  };
  const mentioned = new Map<string, boolean>();
  const mentions = (text: string) => {
    if (!mentioned.has(text)) mentioned.set(text, source.text.includes(text));
    return mentioned.get(text) === true;
  };
  return new Scope({ source, syntax, shapeOf, mentions, ...speller(syntax) });
}

/** The local names in force at some point of a test file. */
export class Scope {
  readonly file: TestFile;
  readonly #outer: Scope | undefined;
  /** A name with no value is a parameter or a variable that changes. Several values are overloads. */
  readonly #names = new Map<string, Value[]>();

  constructor(file: TestFile, outer?: Scope) {
    this.file = file;
    this.#outer = outer;
  }

  inner(unknowns: readonly string[] = []): Scope {
    const scope = new Scope(this.file, this);
    for (const name of unknowns) scope.bind(name);
    return scope;
  }

  value(node: SyntaxNode, part = ''): Value {
    return new Value(node, this, part);
  }

  bind(name: string, value?: Value): void {
    this.#names.set(name, value ? [...(this.#names.get(name) ?? []), value] : []);
  }

  lookUp(name: string): Value[] {
    return this.#names.get(name) ?? this.#outer?.lookUp(name) ?? [];
  }

  /** The same with methods, which a name alone does not reach. */
  lookUpMember(name: string): Value[] {
    return [...this.lookUp(name), ...this.lookUp(methodKey(name))];
  }

  /** Binds all that a block declares before any of it is read, and returns its functions by name. */
  hoist(block: SyntaxNode, statements: readonly SyntaxNode[]): [string, Value][] {
    const functions: [string, Value][] = [];
    const assignments = lazy(() => groupBy(block.text.matchAll(ASSIGNMENT), (match) => match[1] ?? match[2]));
    const changes = ({ name, constant }: Variable, { start, end }: SyntaxNode) => {
      const isElsewhere = (at: number) => at < start || at >= end;
      return !constant && (assignments().get(name) ?? []).some(({ index }) => isElsewhere(block.start + index));
    };
    for (const statement of statements) {
      for (const variable of declaredBy(this.value(statement).bare)) {
        const value = variable.value && this.value(variable.value, variable.part).bare;
        if (value?.shape?.is === 'function') functions.push([variable.name, value]);
        const isMethod = value?.shape?.is === 'function' && value.shape.needsReceiver;
        const key = isMethod ? methodKey(variable.name) : variable.name;
        this.bind(key, value && !changes(variable, statement) ? value : undefined);
      }
    }
    return functions;
  }

  /** The local function that a call of this name alone reaches. */
  callee(name: string, argumentCount: number, callers: readonly SyntaxNode[] = []): Value | undefined {
    return overloadFor(this.lookUp(name), argumentCount, callers);
  }

  /** The same for a name that may be called on a value. */
  method(name: string, argumentCount: number, callers: readonly SyntaxNode[] = []): Value | undefined {
    return overloadFor(this.lookUpMember(name), argumentCount, callers);
  }
}

/** Keeps a method apart from a function or variable of the same name. */
function methodKey(name: string): string {
  return `.${name}`;
}

function overloadFor(values: Value[], argumentCount: number, callers: readonly SyntaxNode[]): Value | undefined {
  const functions = values.map((value) => value.resolved).filter(({ shape }) => shape?.is === 'function');
  const fitting = functions.filter(({ shape }) => (shape as Callable).parameters.length === argumentCount);
  // An overload that seems to call itself hands on to another.
  return fitting.find(({ node }) => !callers.includes(node)) ?? fitting[0] ?? functions.at(-1);
}

function declaredBy({ shape, node }: Value): Variable[] {
  if (shape?.is === 'variables') return shape.variables;
  return shape?.is === 'function' && shape.name ? [{ name: shape.name, value: node, constant: true }] : [];
}

/** An expression, with the names that it can see. */
export class Value {
  readonly node: SyntaxNode;
  readonly scope: Scope;
  readonly part: string;
  #inlined: string | undefined;

  constructor(node: SyntaxNode, scope: Scope, part: string) {
    this.node = node;
    this.scope = scope;
    this.part = part;
  }

  get shape(): Shape | undefined {
    return this.part ? undefined : this.scope.file.shapeOf(this.node);
  }

  /** Without brackets, casts and `await`. */
  get bare(): Value {
    const shape = this.scope.file.shapeOf(this.node);
    return shape?.is === 'wrapper' ? this.scope.value(shape.inner, this.part).bare : this;
  }

  /** What a name stands for, as far as can be told. */
  get resolved(): Value {
    let value = this.bare;
    for (let step = 0; step < MAX_ALIASES; step++) {
      const { node, part, scope } = value;
      const bound = part || !node.type.endsWith('identifier') ? undefined : scope.lookUp(node.text).at(-1);
      if (!bound) break;
      value = bound.bare;
    }
    return value;
  }

  get written(): string {
    return this.scope.file.spell(this.bare.node.text) + this.part;
  }

  get inlined(): string {
    if (this.#inlined !== undefined) return this.#inlined;
    // A definition that mentions itself finds this.
    this.#inlined = '';
    this.#inlined = substitute(this.written, (name) => this.#inline(name));
    return this.#inlined;
  }

  #inline(name: string): string | undefined {
    const value = this.scope.lookUp(name).at(-1);
    if (!value || value.node.end - value.node.start > MAX_INLINED || value.shape?.is === 'function') return undefined;
    const { inlined } = value;
    // What is imported keeps its name, whichever way it is imported.
    if (inlined.startsWith('require("') && !inlined.includes('(', 'require('.length)) return undefined;
    // What starts empty is told apart only by its name.
    return inlined && inlined.length <= MAX_INLINED && inlined !== '[]' && inlined !== '{}' ? inlined : undefined;
  }
}
