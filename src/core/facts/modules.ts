export interface Import {
  specifier: string;
  line: number;
}

export interface ModuleFacts {
  imports: Import[];
}
