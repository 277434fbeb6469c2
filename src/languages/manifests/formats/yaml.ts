import { isAlias, isMap, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { type Entry, entry, malformed, once } from './entry.ts';

/** A mapping in a list has its index for a key. Each line of a literal block is part of one value. */
export const yamlEntries = once(({ text }) => {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, uniqueKeys: false, logLevel: 'silent' });
  // GitLab's own tags are only warnings.
  if (document.errors[0]) throw malformed('YAML', document.errors[0]);

  const visit = (node: unknown, keys: string[], inAlias: boolean): Entry[] => {
    // Aliases within aliases could multiply without bound.
    if (isAlias(node)) return inAlias ? [] : visit(node.resolve(document), keys, true);
    if (isMap(node)) {
      return node.items.flatMap(({ key, value }) =>
        visit(value, `${key}` === '<<' ? keys : [...keys, `${key}`], inAlias),
      );
    }
    if (isSeq(node))
      return node.items.flatMap((item, index) => visit(item, isMap(item) ? [...keys, `${index}`] : keys, inAlias));
    if (!isScalar(node)) return [];
    const { line } = lineCounter.linePos(node.range?.[0] ?? 0);
    return [
      entry(
        keys,
        node.value,
        node.type?.startsWith('BLOCK') ? line + 1 : line,
        keys.filter((key) => /^\d+$/.test(key)).join(),
      ),
    ];
  };
  return visit(document.contents, [], false);
});
