export interface Test {
  title: string;
  line: number;
}

export interface TestFacts {
  tests: Test[];
}
