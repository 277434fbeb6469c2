const LITERAL =
  /("""[\s\S]*?"""|'{3}[\s\S]*?'{3}|`[^`]*`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|(?<![\w.])-?\d[\d_]*(?:\.\d+)?|\b(?:[Tt]rue|[Ff]alse)\b/g;
/** Within a string: a value of a line of input, of CSV or of JSON. Escaped line breaks are matched to be passed over. */
const PART = /\\[nrt]|([^\s,:[\]{}"'`\\]+)(\\?["']:)?/g;

/** `2.50` is `2.5`, and `2.0` is `2`. */
const TRAILING_ZEROS = /(?<=\d)\.0+$|(?<=^-?\d+\.\d*[1-9])0+$/;

/** One number, truth value or word of a string. */
export interface Value {
  text: string;
  /** Of the literal that holds it. */
  offset: number;
  /** It names a field, which some languages do without quotes. */
  isKey: boolean;
}

/** The values that are written out in code of any language. `[3, 1]`, `"3 1"` and `'[3,1]'` come apart alike. */
export function valuesIn(code: string): Value[] {
  return [...code.matchAll(LITERAL)].flatMap(({ 0: literal, 1: string, index }) => {
    const colon = code[index + literal.length] === ':' ? ':' : '';
    return partsOf(string ? string + colon : literal.toLowerCase().replaceAll('_', ''), index);
  });
}

/** The values in plain data. */
export function partsOf(data: string, offset: number): Value[] {
  return [...data.matchAll(PART)].flatMap(([, text, colon]) =>
    text ? { text: text.replace(TRAILING_ZEROS, ''), offset, isKey: colon !== undefined } : [],
  );
}
