// Finds the places in a repository where a mutation can be planted.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { present } from '../present.ts';
import { csharp } from './languages/csharp.ts';
import { go } from './languages/go.ts';
import { java } from './languages/java.ts';
import { javascript } from './languages/javascript.ts';
import { kotlin } from './languages/kotlin.ts';
import { python } from './languages/python.ts';
import { rust } from './languages/rust.ts';
import type { Shuffle } from './plan.ts';
import { isValid, type Node, parse } from './syntax.ts';
import type { File, Language, Project, Routine, Test } from './types.ts';

const LANGUAGES = [javascript, java, python, go, rust, csharp, kotlin];
const SAMPLED_FILES = 60;
const NOT_THE_PRODUCT =
  /(^|\/)(_*(fixtures?|mocks?)_*|testdata|vendor|third[_-]party|examples?|bench(marks?)?|docs?|playground|templates?(-[\w-]+)?)\//;
const GENERATED = /@generated|do not edit|auto-?generated/i;
/** It could not fail before the edit either. */
const SELF_COMPARISON = /\((.+), \1\);?$/;

export function readProject(root: string, paths: string[], shuffled: Shuffle): Project {
  const own = paths.filter((path) => !NOT_THE_PRODUCT.test(path.replace(/\/java\/.*/, '/')));
  const testCount = ({ testFile }: Language) => own.filter((path) => testFile.test(path)).length;
  const language = present(LANGUAGES.toSorted((a, b) => testCount(b) - testCount(a))[0]);
  const files = own.map((path) => openFile(root, path, language));

  const code = files.filter(({ path, text }) => language.file.test(path) && !GENERATED.test(text.slice(0, 2000)));
  const sourceFiles = code.filter(
    ({ path }) => language.sourceFile.test(path) && (language.hasInlineTests || !language.testFile.test(path)),
  );
  const sample = (list: File[]) =>
    shuffled(list)
      .slice(0, SAMPLED_FILES)
      .filter(({ path, text }) => isValid(path, text));

  const sampledTests = sample(code.filter(({ path }) => language.testFile.test(path)));
  for (const file of sampledTests) file.tests = testsOf(file);
  const testFiles = sampledTests.filter(({ tests }) => tests.length > 0);
  const tests = testFiles.flatMap((file) => file.tests);

  return {
    language,
    files,
    code,
    sourceFiles,
    testFiles,
    tests,
    assertions: tests.flatMap((test) => test.assertions),
    tables: sampledTests.flatMap((file) => language.tables(file.root).map((rows) => ({ file, rows }))),
    functions: sample(sourceFiles).flatMap(functionsOf),
    get unusedFunctions() {
      return unusedFunctions(code, new Set(sourceFiles), new Set(testFiles));
    },
  };
}

function openFile(directory: string, path: string, language: Language): File {
  let text: string | undefined;
  let root: Node | undefined;
  return {
    path,
    language,
    tests: [],
    get text() {
      text ??= readFileSync(join(directory, path), 'utf8');
      return text;
    },
    get root() {
      root ??= parse(path, this.text);
      return root;
    },
  };
}

/** The tests that certainly run and check something, with the assertions that they certainly reach. */
function testsOf(file: File): Test[] {
  const { language } = file;
  const reached = (block: Node): Node[] =>
    block.children.flatMap((node) => {
      if (language.assertion.test(node.text)) return SELF_COMPARISON.test(node.text) ? [] : node;
      const inner = language.innerBlock?.(node);
      return inner ? reached(inner) : [];
    });
  const tests = language.runningTests(file.root).map((found) => {
    const test: Test = { file, ...found, assertions: [] };
    test.assertions = reached(test.body).map((node) => ({ file, test, node }));
    return test;
  });
  return tests.filter(({ assertions }) => assertions.length > 0);
}

function functionsOf(file: File): Routine[] {
  return file.root.find(file.language.function).flatMap((node) => {
    if (file.language.isTestCode?.(node)) return [];
    const name = node.field('name') ?? node.field('id') ?? node.field('key');
    const body = file.language.bodyOf?.(node) ?? (node.field('value') ?? node).field('body');
    return name && body?.children.length ? { file, node, name, body } : [];
  });
}

function unusedFunctions(code: File[], sourceFiles: Set<File>, testFiles: Set<File>) {
  const filesByWord = new Map<string, File[]>();
  for (const file of code) {
    for (const word of new Set(file.text.match(/\w+/g))) {
      if (!filesByWord.has(word)) filesByWord.set(word, []);
      filesByWord.get(word)?.push(file);
    }
  }
  return [...filesByWord].flatMap(([word, files]) => {
    const users = files.filter((file) => testFiles.has(file));
    const source = users.length > 0 && files.length === users.length + 1 && files.find((file) => sourceFiles.has(file));
    const found = source && functionsOf(source).find(({ name }) => name.text === word);
    return found ? { ...found, users } : [];
  });
}
