import { parseJson } from '../../core/text.ts';
import type { Case } from '../runners/runner.ts';

interface FileResult {
  name: string;
  status: string;
  message?: string;
  assertionResults: { ancestorTitles: string[]; title: string; status: string; failureMessages?: string[] | null }[];
}

/** Jest's report, which Vitest writes too. */
export function jestCases(text: string | undefined): Case[] {
  const { testResults = [] }: { testResults?: FileResult[] } = Object(parseJson(text));
  return testResults.flatMap(({ name: file, status, message, assertionResults }) => {
    const cases = assertionResults.map(
      (test): Case => ({
        file,
        name: [...test.ancestorTitles, test.title].filter(Boolean).join(' > '),
        state: test.status === 'passed' || test.status === 'failed' ? test.status : 'skipped',
        message: test.failureMessages?.[0],
      }),
    );
    const isFaultOfFile = status === 'failed' && !cases.some(({ state }) => state === 'failed');
    if (!isFaultOfFile) return cases;
    return [...cases, { file, name: '', state: 'failed', message: message?.replace(/.*Test suite failed to run/, '') }];
  });
}
