import { ruffErrors } from '../../parsers/ruff.ts';

const filled = (text: string) => '_'.repeat(text.length);
const blank = (text: string) => ' '.repeat(text.length);

/** Valid Python that the grammar rejects, and what it accepts in its place. */
const respellings = (): [RegExp, (found: string) => string][] => [
  // except KeyError, OSError, ValueError:
  [/^[ \t]*except\*? [^:(\n]*,[^:\n]*:/gm, (clause) => clause.replaceAll(',', '|')],
  // f"{title:=^40}"
  [/(?<=\{[^{}\n]{1,200}:)=/g, filled],
  // class Pair[T = int]
  [/(?<=\b(?:def|class|type) \w+\[)(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])+/g, filled],
  // An annotation may be any expression.
  [/(?<=\) -> )[^\n#:]+(?=:)/g, filled],
  [/(?<=\] )(?:or|and)(?= )/g, (word) => '|'.padEnd(word.length)],
  [/(?<![\w'"\\%])(?:r?t|tr)(?=["'])/g, (prefix) => prefix.replace('t', 'f')],
  [/\blazy (?:import|from) /g, (words) => words.slice('lazy '.length).padEnd(words.length)],
  // {**part for part in parts}; pair = *[1], 2
  [/(?<=\{\s{0,80})\*\*(?=[^\n]* for )|(?<=[=,] )\*(?=[[(])/g, blank],
  // In brackets, an expression may go on to the left of its statement.
  [
    /^( +)[^\s#][^\n#]*(?:[-+*/%|&=<>.]|\b(?:if|else|not|and|or|in|is|for))\n(?!\1)(?= *\S)/gm,
    (line) => line.replace('\n', ' '),
  ],
];

export function respell(text: string): string | undefined {
  if (ruffErrors(text).length > 0) return undefined;
  return respellings().reduce((result, [pattern, replace]) => result.replace(pattern, replace), text);
}
