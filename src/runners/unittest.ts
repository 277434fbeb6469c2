import { cutFailure, type Failure, firstOf, placeIn, sections } from './output.ts';
import type { Runner } from './runner.ts';

export const unittest: Runner = {
  command: /^(?:unittest |manage test\b)/,
  ambiguousFlags: { skip: /^--exclude-tag=/, pick: /^(?:-k|--tag)=/ },
  output: {
    passed: /^Ran [1-9]\d* tests? in [\d.]+s\n+OK\b/m,
    failed: /^FAILED \((?:failures|errors|unexpected successes)=|^(?:FAIL|ERROR): \w+ \([\w.]+\)/m,
    started: /^Ran \d+ tests? in [\d.]+s$/m,
    count: /^(FAILED \(.*\))$/m,
    failures,
  },
};

const HEADING = /^(?:FAIL|ERROR): (?<method>\w+) \((?<id>[\w.]+)\)/gm;
const FRAME = /^ {2}File "(?<file>.+)", line (?<line>\d+), in test/m;

function failures(text: string): Failure[] {
  const reported = sections(text, HEADING).map(({ heading, groups: { method, id = '' }, below }) => {
    // Since Python 3.11 the method is part of the id.
    const suite = id.split('.').findLast((part) => part !== method);
    const cause = firstOf(below, /^ {2}.*\n(\w.*)/m);
    return {
      name: `${suite} > ${method}`,
      heading,
      ...placeIn(below, FRAME),
      cause,
      isOfFile: suite === '_FailedTest',
    };
  });
  return [...reported, ...cutFailure(text, HEADING, FRAME)];
}
