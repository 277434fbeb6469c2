const WORD = /[\w$\x80-\uffff]+/g;
const LITERAL = /"(?:[^"\\]|\\.)*"|\b(?:\d[\w.]*|true|false|null)\b/g;

/** The names and numbers in a piece of code, those inside strings included. */
export function wordsIn(code: string): string[] {
  return code.match(WORD) ?? [];
}

/** The words of the literal values in code whose strings have double quotes. */
export function literalsIn(code: string): string[] {
  return wordsIn(code.match(LITERAL)?.join(' ') ?? '');
}

/** Whether such code is one string, number or constant of the language. */
export function isLiteral(code: string): boolean {
  return /^(?:"(?:[^"\\]|\\.)*"|-?\d[\w.]*|true|false|null|undefined)$/.test(code) && !code.includes('${');
}

/** `{id:7,count:2}.id` is `7`. */
export function selected(code: string): string {
  const member = code.includes('}.') && /\}\.(\w+)$/.exec(code)?.[1];
  const values = member ? [...code.matchAll(new RegExp(`[{,]${member}:([^,{}]+)(?=[,}])`, 'g'))] : [];
  return (values.length === 1 && values[0]?.[1]) || code;
}

/** Tests for one of the words in a list, as a regular expression would but without the cost of compiling one. */
export function oneOf(list: string): { test(word: string | undefined): boolean } {
  let words: Set<string | undefined> | undefined;
  return {
    test(word) {
      words ??= new Set(list.replaceAll('\n', ' ').split(' ').filter(Boolean));
      return words.has(word);
    },
  };
}

/** The words of a call before its first bracket: `this` and `check` in `this.check(total)`. */
export function calleeWords(call: string): string[] {
  return wordsIn(call.split('(', 1)[0] ?? '');
}

/** The function that some code calls last: `parse` in `json.parse(read(file)).id`. Empty if it calls none. */
export function lastCallIn(code: string): string {
  let depth = 0;
  for (let at = code.lastIndexOf(')'); at >= 0; at--) {
    depth += Number(code[at] === ')') - Number(code[at] === '(');
    if (depth === 0) return wordsIn(code.slice(0, at)).at(-1) ?? '';
  }
  return '';
}

/** A snapshot without what differs between versions of the serializer. */
export function snapshotContent(snapshot: string): string {
  return snapshot.replace(/\b(?:Object|Array) (?=[{[])|[\s\\]+/g, '');
}
