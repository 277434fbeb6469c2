import type { Layout } from '../outline.ts';

const DECLARATION = /^(?:@\w+ )*(?:[a-z]+ )*?(class|object|fun|val) (?:<[^>]*> )?(?:[\w<>?]+\.)?(\w+|`)/;
/** Set-up runs for every test without being named by any. */
const LIFECYCLE = /@(?:Before|After|(?:get:)?Rule|RegisterExtension)/;

export const layout: Layout = {
  prose: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"{3,}|$)|`[^`\n]*`/,
  unitOf(line, annotations) {
    const [, keyword, name] = DECLARATION.exec(line) ?? [];
    // A function of one line that starts with an annotation is taken for an annotation of the next.
    if (!name || annotations.includes('fun ') || LIFECYCLE.test(annotations + line)) return undefined;
    const isTest = keyword === 'fun' && (annotations + line).includes('@Test');
    return name === '`' ? {} : { name, isTest, isGroup: keyword === 'class' || keyword === 'object' };
  },
};
