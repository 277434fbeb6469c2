export interface FailedTest {
  /** Its titles, outermost first, joined by ` > `. Empty if the output was cut above it. */
  name: string;
  /** As the runner gives it: absolute, relative to where it ran, or only the file's name. */
  file?: string;
  line?: number;
}

export interface TestRun {
  /** A build that fails is `failed`, with no failures. A run of no tests is `unknown`. */
  verdict: 'passed' | 'failed' | 'unknown';
  failures: FailedTest[];
}
