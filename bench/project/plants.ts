// Chooses what to break by plain text search, so that the choice owes nothing to the code that is measured.
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';

export type Files = ReadonlyMap<string, string>;

export interface Plant {
  about: string;
  edits: Record<string, string>;
}

interface Language {
  files: RegExp;
  /** Global. A whole function that others can call; its groups are the name and the parameters. */
  functions: RegExp;
  /** Whether a file takes that function from the one at `home`. */
  uses(text: string, name: string, home: string): boolean;
  /** Matches up to the end of an imported module's name. */
  ownImport(files: Files): RegExp;
  /** A new file beside `home`. */
  fileWith(code: string, home: string, homeText: string): [path: string, text: string];
}

const stemOf = (path: string) => posix.parse(path).name;
const beside = (home: string, name: string) => posix.join(posix.dirname(home), name + posix.extname(home));
const packageLine = (text: string) => /^package .*/m.exec(text)?.[0];
const has = (text: string, pattern: string) => new RegExp(pattern, 'm').test(text);

const LANGUAGES: readonly Language[] = [
  {
    files: /(?<!\.d)\.(?:[cm]?[jt]s|[jt]sx)$/,
    functions:
      /^(?:export )?(?:async )?(?:function|const) (\w+) ?(?:= (?:async )?)?\((.*)\).* \{\n(?:(?: .*|\t.*)?\n)+\}.*\n/gm,
    uses: (text, name) => has(text, `^(?:import|const) \\{[^}]*\\b${name}\\b[^}]*\\} (?:from |= require\\()['"]`),
    ownImport: () => /^(?:import .* from |const .* = require\()['"]\.\.?\/[\w/-]*\w/m,
    fileWith: (code, home) => [beside(home, 'pasted'), code],
  },
  {
    files: /\.py$/,
    functions: /^def (\w+)\((.*)\).*:\n(?:(?: .*)?\n)+/gm,
    uses: (text, name) => has(text, `^from [\\w.]+ import (?:\\([^)]*|.*)\\b${name}\\b`),
    ownImport: () => /^from (?:\.+|(?=tornado|httpx|rich)\w+\.)\w+/m,
    fileWith: (code, home) => [beside(home, 'pasted'), code],
  },
  {
    files: /\.go$/,
    functions: /^func (\w+)\((.*?)\).* \{\n(?:(?:\t.*)?\n)+\}\n/gm,
    uses: (text, name) => has(text, `^\\t[^/"]*\\b${name}\\(`),
    ownImport: (files) => new RegExp(`^\\t"${/^module (.*)/m.exec(files.get('go.mod') ?? '')?.[1]}[^"]*`, 'm'),
    fileWith: (code, home, text) => [beside(home, 'pasted'), `${packageLine(text)}\n\n${code}`],
  },
  {
    files: /\.java$/,
    functions: /^(?= {2}(?: {2})?\w)(?:( +)(?:public )?static \S+ )(\w+)\((.*)\).* \{\n(?:(?:\1 .*)?\n)+\1\}\n/gm,
    uses: (text, name, home) => has(text, `^[^*/"]*\\b${stemOf(home)}\\.${name}\\b`),
    ownImport(files) {
      const packages = [...files].flatMap(
        ([path, text]) => (path.includes('/main/') && packageLine(text)?.slice(8, -1)) || [],
      );
      return new RegExp(`^import (?:${[...new Set(packages)].join('|')})\\.[A-Z]\\w*`, 'm');
    },
    fileWith: (code, home, text) => [beside(home, 'Pasted'), `${packageLine(text)}\n\nclass Pasted {\n${code}}\n`],
  },
];

const NOT_PRODUCT =
  /(?:^|\/)(?:\..*|_*tests?_*|[\w-]*-tests?|test\w+|\w*fixtures?_*|examples?|bench\w*|scripts?|docs?|demos?|playground|maint|vendor|v\d|plugins?)\/|[._]test\.|\.spec\./;
/** A copy of fewer characters than this is not clearly worth an import. */
const MIN_CODE = 200;

interface Found {
  language: Language;
  home: string;
  name: string;
  parameters: string;
  code: string;
}

export function textsIn(root: string): Map<string, string> {
  const paths = execFileSync('git', ['ls-files', '-z'], { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 }).split(
    '\0',
  );
  const isFile = (path: string) => statSync(join(root, path), { throwIfNoEntry: false })?.isFile();
  return new Map(paths.filter(isFile).map((path) => [path, readFileSync(join(root, path), 'utf8')]));
}

const renamed = (text: string, name: string, to: string) => text.replace(new RegExp(`\\b${name}\\b`, 'g'), to);

/** Each kind of fault, and each honest change that looks like one, with the rule that must speak or be silent. */
export function plantsIn(files: Files): { kind: string; rule: string; isFault: boolean; plants: Plant[] }[] {
  const countOf = ({ files: pattern }: Language) => [...files.keys()].filter((path) => pattern.test(path)).length;
  const [language] = LANGUAGES.toSorted((a, b) => countOf(b) - countOf(a)) as [Language];
  const code = [...files].filter(([path]) => language.files.test(path));
  const product = code.filter(([path]) => !NOT_PRODUCT.test(path));
  const all = product.flatMap(([home, text]) =>
    [...text.matchAll(language.functions)].map((match): Found => {
      const [name = '', parameters = ''] = match.slice(-2);
      return { language, home, name, parameters, code: match[0] };
    }),
  );
  const textOf = (path: string) => files.get(path) ?? '';

  const isUnique = ({ name }: Found) => name.length > 5 && all.filter((other) => other.name === name).length === 1;
  const used = all.filter(isUnique).flatMap((found) => {
    const [user] =
      product.find(
        ([path, text]) => path !== found.home && language.uses(withoutProse(text), found.name, found.home),
      ) ?? [];
    return user ? { ...found, user } : [];
  });
  const renaming = ({ home, name }: Found, paths: readonly string[]): Plant => ({
    about: `${name} of ${home}, in ${paths[0]}`,
    edits: Object.fromEntries(paths.map((path) => [path, renamed(textOf(path), name, `${name}Anew`)])),
  });
  const everywhere = ({ name }: Found) => code.flatMap(([path, text]) => (has(text, `\\b${name}\\b`) ? path : []));
  const isNoFile = ({ name }: Found) => ![...files.keys()].some((path) => has(path, `\\b${name}\\b`));

  const ownImport = language.ownImport(files);
  const invented = product
    .filter(([, text]) => ownImport.test(text))
    .map(([path, text]) => ({ about: path, edits: { [path]: text.replace(ownImport, '$&s2') } }));

  const long = all.filter((found) => found.code.replace(/"""[\s\S]*?"""|(?:\/\/|#).*|\s/g, '').length >= MIN_CODE);
  const pasting = (found: Found, text: string, homeText?: string): Plant => ({
    about: `${found.name} of ${found.home}`,
    edits: Object.fromEntries([
      language.fileWith(text, found.home, textOf(found.home)),
      ...(homeText ? [[found.home, homeText]] : []),
    ]),
  });
  const LITERAL = /^([^"'`#/*\n]*[ ([])\d+\b/m;

  return [
    {
      kind: 'rename that misses its users',
      rule: 'broken-ref',
      isFault: true,
      plants: used.map((found) => renaming(found, [found.home])),
    },
    {
      kind: 'invented name',
      rule: 'broken-ref',
      isFault: true,
      plants: used.map((found) => renaming(found, [found.user])),
    },
    { kind: 'invented module', rule: '', isFault: true, plants: invented },
    { kind: 'copy', rule: 'duplicate', isFault: true, plants: long.map((found) => pasting(found, disguised(found))) },
    {
      kind: 'complete rename',
      rule: '',
      isFault: false,
      plants: used.filter(isNoFile).map((found) => renaming(found, everywhere(found))),
    },
    {
      kind: 'move',
      rule: 'duplicate',
      isFault: false,
      plants: long.map((found) => pasting(found, found.code, textOf(found.home).replace(found.code, ''))),
    },
    {
      kind: 'look-alike with another number',
      rule: 'duplicate',
      isFault: false,
      plants: long
        .filter((found) => LITERAL.test(withoutDocs(found.code)))
        .map((found) => pasting(found, withoutDocs(disguised(found)).replace(LITERAL, '$1771'))),
    },
  ];
}

function withoutProse(text: string): string {
  return text.replace(/^\s*\/\*[\s\S]*?\*\/|`[^`]*`/gm, '');
}

function withoutDocs(code: string): string {
  return code.replace(/^ *r?"""[\s\S]*?"""\n/m, '');
}

/** Under another name, and with another name for its first parameter unless that is also a key, a member or a text. */
function disguised({ code, name, parameters, home }: Found): string {
  const [first = ''] = (home.endsWith('.java') ? /\w+(?=,|$)/ : /^\w+/).exec(parameters) ?? [];
  const body = code.slice(code.indexOf('\n'));
  const isPlain =
    first &&
    !has(
      body,
      `[."'\`].*\\b${first}\\b.*["'\`]|\\.${first}\\b|(?:[{,(]|^)\\s*${first}\\s*(?:[:=}]|,$)|\\{\\s*${first},|, ${first},.*\\}|\\b${first}\\.[A-Z]`,
    );
  const copy = code.replace(new RegExp(`(?<![.\\w'"\`])${name}\\b(?=[(,)]| [=(])`, 'g'), `${name}Again`);
  return isPlain ? renamed(copy, first, 'given') : copy;
}
