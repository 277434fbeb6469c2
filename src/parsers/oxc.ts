import type { EcmaScriptModule, OxcError, ParseResult, ParserOptions } from 'oxc-parser';
import { lazy } from '../core/lazy.ts';
import { loadOxcAddon } from './oxc-addon.ts';

interface Binding {
  parseSync(path: string, text: string, options: ParserOptions): ParseResult;
}

/** Characters that may be parsed before results are freed: more than one event's worth. */
const UNFREED_LIMIT = 500_000;

const binding = lazy(() => loadOxcAddon<Binding>('parser'));

let parsed = 0;

export function oxcErrors(path: string, text: string, options: ParserOptions): OxcError[] {
  const result = binding().parseSync(path, text, { ...options, showSemanticErrors: true });
  parsed += text.length;
  // A field's native memory is freed by reading it, which costs as much as the parse.
  if (parsed > UNFREED_LIMIT) void [result.program, result.module, result.comments];
  return result.errors;
}

/** A file's imports and exports; nothing if it does not parse. */
export function oxcModule(path: string, text: string): EcmaScriptModule | undefined {
  const result = binding().parseSync(path, text, { lang: /\.[cm]?js$/.test(path) ? 'jsx' : undefined });
  const { module, errors } = result;
  parsed += text.length;
  if (parsed > UNFREED_LIMIT) void [result.program, result.comments];
  return errors.length === 0 ? module : undefined;
}

/** A node of oxc's tree, with the key under which its parent holds it. */
export interface OxcNode {
  type: string;
  start: number;
  end: number;
  name?: string;
  declaration?: { type: string; id: unknown };
  holder: string;
  parent?: OxcNode;
}

/** Every node of a valid text, each after all that it holds. */
export function oxcNodes(text: string, lang: ParserOptions['lang']): OxcNode[] | undefined {
  const { errors, program } = binding().parseSync('', text, { lang });
  if (errors.length > 0) return undefined;
  // Without the package's wrapper, the tree comes as JSON.
  const nodes: OxcNode[] = [JSON.parse(String(program)).node];
  for (const parent of nodes) {
    for (const holder of Object.keys(parent)) {
      const value = Reflect.get(parent, holder);
      if (typeof value === 'object' && holder !== 'parent') adopt(value, holder, parent, nodes);
    }
  }
  return nodes.reverse();
}

/** Adds the nodes in a field's value. They are changed in place: copies would take several times as long. */
function adopt(value: OxcNode | OxcNode[] | null, holder: string, parent: OxcNode, nodes: OxcNode[]): void {
  if (Array.isArray(value)) for (const item of value) adopt(item, holder, parent, nodes);
  else if (value?.type) nodes.push(Object.assign(value, { holder, parent }));
}
