/** One script of a component, with every line where it is in the file. */
export interface Script {
  ending: string;
  text: string;
}

const END = '(?![^])';
const ATTRIBUTES = `(?:"[^"]*"|'[^']*'|\\{[^{}]*\\}|[^<>"'{]){0,500}`;
/** Markup in which a script would be only text, or part of the page. */
const ASIDE = `<!--[^]*?(?:-->|${END})|^<(docs|markdown|svelte:head)\\b[^<>]*(?<!/)>[^]*?(?:</\\1>|${END})`;
const OPENING = `<script(?<=(?:^[ \\t]*|</(?:template|script|style)>)<script)(?![\\w-])(${ATTRIBUTES})(?<!/)>`;
const BLOCK = `${ASIDE}|${OPENING}([^]*?)(?:</script\\s*>|${END})`;
const FRONTMATTER = /^(\s*(?:<!--[\s\S]*?-->\s*)?---)([\s\S]*?)(?:^---|(?![\s\S]))/my;
const MARKER = /^(?:<{7}|>{7})(?: |$)/;
/** Stands in the place of an opening tag. */
const START = /;\/\*script(\.[jt]sx?)( src)?\*\//g;

const breaksOf = (text: string) => text.replace(/[^\n]+/g, '');

/** A component's scripts without all else. What breaks a file wherever it stands is kept too. */
export function codeIn(text: string, path: string): string {
  const isAstro = path.endsWith('.astro');
  FRONTMATTER.lastIndex = 0;
  const [frontmatter = '', fence = '', setUp = ''] = (isAstro && FRONTMATTER.exec(text)) || [];
  let code = frontmatter && `${breaksOf(fence)};/*script.ts*/${setUp}`;
  let end = frontmatter.length;

  const blocks = new RegExp(BLOCK, 'gm');
  blocks.lastIndex = end;
  for (const { 0: block, 2: attributes = '', 3: body, index } of text.matchAll(blocks)) {
    const ending = body !== undefined && endingOf(attributes, isAstro);
    if (!ending) continue;
    const start = `;/*script${ending}${/\bsrc=/.test(attributes) ? ' src' : ''}*/`;
    code += breaksOf(text.slice(end, index) + attributes) + start + unindented(body);
    end = index + block.length;
  }
  const lines = code.split('\n');
  const isDamage = (line: string, index: number) => MARKER.test(line) || (index === 0 && line.startsWith('```'));
  return text
    .split('\n')
    .map((line, index) => (isDamage(line, index) ? line : (lines[index] ?? '')))
    .join('\n');
}

/** Nothing for data, or for a language that is not read. */
function endingOf(attributes: string, isTyped: boolean): string | undefined {
  const settingOf = (name: string) => new RegExp(`\\s${name}=["']?([\\w/+-]+)`).exec(attributes)?.[1];
  const language = settingOf('lang') ?? settingOf('type')?.replace(/^(?:text|application)\//, '') ?? 'js';
  if (/^[jt]sx$/.test(language)) return `.${language}`;
  if (language === 'ts' || language === 'typescript') return '.ts';
  if (!/^(?:js|javascript|module)$/.test(language)) return undefined;
  return isTyped ? '.ts' : '.js';
}

/** The top level of a script is told by its lack of indentation. */
function unindented(body: string): string {
  const indent = /\n([ \t]*)\S/.exec(body)?.[1];
  return indent ? body.replaceAll(`\n${indent}`, '\n') : body;
}

/** Takes apart what `codeIn` gave, since each script has names of its own. */
export function scriptsIn(code: string): Script[] {
  const starts = [...code.matchAll(START)];
  return starts.map(({ 1: ending = '', index }, at) => ({
    ending,
    text: breaksOf(code.slice(0, index)) + code.slice(index, starts[at + 1]?.index),
  }));
}

/** Whether a script's code is in another file. */
export function hasOutsideScript(code: string): boolean {
  return [...code.matchAll(START)].some(([, , source]) => source);
}
