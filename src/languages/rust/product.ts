import { endOfBrackets } from '../code/brackets.ts';
import type { Source } from '../language.ts';
import { hasInlineTests } from './inline.ts';
import { codeOf } from './syntax.ts';

/** An attribute that keeps its item out of every build but a test's. */
export const ONLY_IN_TESTS = /^#\[(?:cfg\((?:all\((?:[^()]*, ?)?)?test\b|(?:\w+::)*\w*test\b)/;

/** From an attribute, over those that follow, to the body of their item. */
const ITEM_HEAD = /(?:#\[(?:[^[\]]|\[[^[\]]*\])*\]\s*){1,200}(?:pub\S* )?(?:async )?(?:mod|fn|impl|use)\b[^{;]*/y;

/** The text with its test modules and test functions blanked, at the same offsets. */
function withoutTests(text: string): string {
  const code = codeOf(text);
  let product = '';
  for (const { 0: attribute, index } of code.matchAll(/#\[[^\]#]*/g)) {
    ITEM_HEAD.lastIndex = index;
    if (index < product.length || !ONLY_IN_TESTS.test(attribute) || !ITEM_HEAD.test(code)) continue;
    const head = ITEM_HEAD.lastIndex;
    const end = code[head] === '{' ? endOfBrackets(code, head) : head;
    product += text.slice(product.length, index) + text.slice(index, end).replace(/[^\n]/g, ' ');
  }
  return product + text.slice(product.length);
}

const products = new WeakMap<Source, Source>();

/** A file as far as it is production code. Searches of its text find nothing in its tests, and its tree is the same. */
function productOf(source: Source): Source {
  if (source.role !== 'source' || !hasInlineTests(source.text)) return source;
  let text: string | undefined;
  const product = products.get(source) ?? {
    ...source,
    folded: withoutTests(source.folded),
    get text() {
      text ??= withoutTests(source.text);
      return text;
    },
  };
  products.set(source, product);
  return product;
}

export function ofProduct<T>(extract: ((source: Source) => T) | undefined): (source: Source) => T | undefined {
  return (source) => extract?.(productOf(source));
}
