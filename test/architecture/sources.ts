import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type Node, parseSync, Visitor } from 'oxc-parser';

/** What the rules need to know of a source file. */
export interface Source {
  path: string;
  /** Paths in the project and names of packages, whether imported for a type, for a value or on demand. */
  imports: string[];
  /** Uses of the process, the clock, timers and chance. */
  effects: string[];
  /** The names in the types that values are cast to. */
  casts: string[];
}

const EFFECTFUL_GLOBALS = new Set([
  ...['process', 'global', 'globalThis', 'console', 'fetch', 'crypto'],
  ...['performance', 'setTimeout', 'setInterval', 'setImmediate'],
]);
const EFFECTFUL_MEMBERS = new Set(['Date.now', 'Math.random']);

export function readSources(root: string): Source[] {
  return readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `src/${name.replaceAll('\\', '/')}`)
    .sort()
    .map((path) => readSource(path, readFileSync(join(root, path), 'utf8')));
}

export function readSource(path: string, text: string): Source {
  const { program, errors } = parseSync(path, text);
  if (errors.length > 0) throw new Error(`${path} does not parse`);
  const source: Source = { path, imports: [], effects: [], casts: [] };
  const textOf = (node: Node) => text.slice(node.start, node.end);
  const keys = new Set<Node>();

  function noteImport({ source: from }: { source: Node | null }) {
    if (from?.type !== 'Literal') return;
    const name = String(from.value);
    source.imports.push(name.startsWith('.') ? posix.join(path, '..', name) : name);
  }

  function noteCast({ typeAnnotation }: { typeAnnotation: Node }) {
    source.casts.push(...(textOf(typeAnnotation).match(/\w+/g) ?? []));
  }

  new Visitor({
    ImportDeclaration: noteImport,
    ImportExpression: noteImport,
    ExportAllDeclaration: noteImport,
    ExportNamedDeclaration: noteImport,
    TSImportType: noteImport,
    TSAsExpression: noteCast,
    TSTypeAssertion: noteCast,
    TSPropertySignature: (node) => keys.add(node.key),
    Property(node) {
      if (!node.computed && !node.shorthand) keys.add(node.key);
    },
    MemberExpression(node) {
      if (!node.computed) keys.add(node.property);
      if (EFFECTFUL_MEMBERS.has(textOf(node))) source.effects.push(textOf(node));
    },
    NewExpression(node) {
      if (textOf(node.callee) === 'Date' && node.arguments.length === 0) source.effects.push('new Date()');
    },
    CallExpression(node) {
      if (textOf(node.callee) === 'Date') source.effects.push('Date()');
      if (textOf(node.callee) === 'require') noteImport({ source: node.arguments[0] ?? null });
    },
    Identifier(node) {
      if (EFFECTFUL_GLOBALS.has(node.name) && !keys.has(node)) source.effects.push(node.name);
    },
  }).visit(program);
  return source;
}
