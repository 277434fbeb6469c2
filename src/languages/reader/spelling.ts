import { clip, oneLine } from '../../core/text.ts';
import { wordsIn } from '../../core/words.ts';
import type { Dialect } from './dialect.ts';

const STRING = /"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`/.source;
const NAME = /^[A-Za-z_$][\w$]*$/;
const EXCERPT_LENGTH = 120;

/** Writes code the same way however it was formatted. It works on text, which is far cheaper than visiting nodes. */
export interface Speller {
  /** `inline` may give the spelling to use in place of a name. */
  spell(code: string, inline?: (name: string) => string | undefined): string;
  words(code: string): string[];
}

export function speller({ comment, synonyms }: Dialect): Speller {
  const token = new RegExp(`(${comment.source})|${STRING}|[\\w$]+|\\\\.|\\S`, 'g');
  const commentOrString = new RegExp(`${comment.source}|(${STRING}|\\\\.)`, 'g');
  const tokensOf = (code: string) => {
    const tokens: string[] = [];
    for (let match = token.exec(code); match; match = token.exec(code)) {
      const text = Object.hasOwn(synonyms, match[0]) ? synonyms[match[0]] : match[0];
      if (text && match[1] === undefined) tokens.push(text);
    }
    return tokens;
  };

  return {
    words: (code) => wordsIn(code.replace(commentOrString, '$1')),
    spell(code, inline) {
      const tokens = tokensOf(code);
      let spelled = '';
      let afterWord = false;
      tokens.forEach((text, index) => {
        const [previous, next] = [tokens[index - 1], tokens[index + 1]];
        if (text === ';' || (text === ',' && (next === ')' || next === ']' || next === '}'))) return;
        const isKey = next === ':' && (previous === '{' || previous === ',');
        if (text.length > 1 && '"\'`'.includes(text.charAt(0))) {
          const content = contentOf(text);
          spelled += isKey && NAME.test(content) ? content : `"${content}"`;
          afterWord = false;
          return;
        }
        const isWord = NAME.test(text);
        const inlined = isWord && !isKey && previous !== '.' ? inline?.(text) : undefined;
        spelled += (isWord && afterWord ? ' ' : '') + (inlined ?? text);
        afterWord = isWord;
      });
      return spelled.replace(/\(([\w$]+)\)(?=[=-]>)/g, '$1').replaceAll('"+"', '');
    },
  };
}

function contentOf(string: string): string {
  const quotes = string.startsWith('"""') ? 3 : 1;
  const content = string.slice(quotes, -quotes).replace(/\\(.)|"/g, (all, escaped) => {
    if (escaped === "'" || escaped === '`') return escaped;
    return escaped ? all : '\\"';
  });
  // A string of several lines is indented with the code around it.
  return content.includes('\n') ? oneLine(content) : content;
}

/** Code as a message quotes it: on one line, as if it had never been wrapped. */
export function excerpt(code: string): string {
  const line = oneLine(code.slice(0, 4 * EXCERPT_LENGTH));
  return clip(line.replace(/([([]) |,? (?=[)\]]|\.\w)|;$/g, '$1'), EXCERPT_LENGTH);
}
