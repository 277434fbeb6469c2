import type { Definition } from '../../core/facts/modules.ts';
import { lineFinder } from '../../core/text.ts';
import { oneOf } from '../../core/words.ts';
import { bodyOf } from '../modules/fingerprint.ts';
import { endOfBrackets, endOfStatement, mask, namesIn } from '../modules/text.ts';

const template = (inner: string) =>
  `\`[^\`\\\\$]*(?:(?:\\\\[^]|\\$\\{(?:[^\`{}]|\\{[^\`{}]*\\}${inner})*\\}|\\$)[^\`\\\\$]*)*\``;
const COMMENT = /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))/;
const STRING = /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'/;
/** A slash starts a regular expression where no value stands before it. */
const PATTERN = /\/(?<=(?:[(,=:[!&|?;]|=>|\breturn)\s*\/)(?!>)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//;
export const PROSE = new RegExp(
  [COMMENT.source, STRING.source, template(`|${template('')}`), PATTERN.source].join('|'),
  'g',
);

const HEAD =
  /^(?:export\s+(?:default\s+)?)?(?:(?:async\s+)?function\*?\s*([\w$]+)|(?:abstract\s+)?class\s+([\w$]+)|const\s+([\w$]+)\s*=\s*(?:async\b\s*)?(?:function\b[\s\w$*]*)?(?=[(<]))/gm;
const LOCALS =
  /\b(?:const|let|var|using)\s+([\w$]+|\[[^\]]*\]|\{[^}]*\})|(?<![\w$])([\w$]+)\s*=>|\(([^()]*)\)\s*(?::[^=(){};]*)?=>|\b(?:catch|function)\s*[\w$]*\(([^()]*)\)/g;
/** What a list of parameters may hold besides their names. */
const TYPES =
  oneOf(`any bigint boolean false keyof never null number object readonly string symbol true typeof undefined
  unknown void extends`);

export function definitionsIn(path: string, text: string): Definition[] {
  const code = mask(text, PROSE);
  const lineAt = lineFinder(text);
  return [...code.matchAll(HEAD)].flatMap(({ 0: head, 1: declared, 2: owner, 3: assigned, index }): Definition[] => {
    const start = index + head.length;
    const end = endOfStatement(code, start);
    const own = code.slice(start, end);
    if (owner) return methodsIn(own).map(({ name, at }) => ({ name: `${owner}.${name}`, line: lineAt(start + at) }));
    const name = declared ?? assigned ?? '';
    const parametersEnd = endOfBrackets(own, own.indexOf('('));
    const rest = own.slice(parametersEnd);
    const isArrow = !head.includes('function');
    // A signature ends with its type, and a body that runs over several lines with a brace on a line of its own.
    const hasBody = isArrow
      ? /^\s*(?::[^;]{0,500}?)?=>/.test(rest)
      : /^\s*\{/.test(rest) || rest.trimEnd().endsWith('\n}');
    // An arrow is only another way to write the same function.
    const plain = isArrow ? own.slice(0, parametersEnd) + rest.replace('=>', '  ') : own;
    const body = () =>
      bodyOf({
        text: text.slice(start, end),
        code: plain,
        bodyAt: parametersEnd,
        locals: localsOf(name, own, parametersEnd),
        hasShorthand: true,
      });
    return hasBody ? [{ name, line: lineAt(index), body, overloads: /\.[cm]?tsx?$/.test(path) || undefined }] : [];
  });
}

function localsOf(name: string, code: string, parametersEnd: number): Set<string> {
  const words = [
    ...namesIn(code.slice(0, parametersEnd), /\b(?<![=.]\s*)([\w$]+)/g),
    ...namesIn(code.slice(parametersEnd), LOCALS),
  ];
  return new Set([name, ...words.filter((word) => /^[a-z_$]/.test(word) && !TYPES.test(word))]);
}

/** Those with a body. A getter, a setter and a static method may each share a name with a plain one. */
function methodsIn(code: string): { name: string; at: number }[] {
  const indent = /\{[ \t]*\n\s*?^([ \t]+)\S/m.exec(code)?.[1];
  if (!indent) return [];
  const heads = new RegExp(
    `^${indent}(?:(?:public|protected|private|override) )*((?:static )?(?:[gs]et )?)(?:async )?\\*?(#?[\\w$]+)(?:<.*>)?\\(`,
    'gm',
  );
  return [...code.matchAll(heads)].flatMap(({ 0: head, 1: manner, 2: name, index }) => {
    const end = endOfBrackets(code, index + head.length - 1);
    const hasBody = /^\s*\{|^:[^{}\n]*[^{}\n|&:,] \{\s*$/.test(code.slice(end, code.indexOf('\n', end)));
    return hasBody && !/^(?:if|for|while|switch|catch)$/.test(name ?? '')
      ? { name: `${manner}${name}`, at: index }
      : [];
  });
}
