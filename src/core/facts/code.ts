export interface SyntaxFault {
  line: number;
  message: string;
}

export interface CodeFacts {
  syntaxFaults: SyntaxFault[];
}
