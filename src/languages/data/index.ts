import type { Extractors, FileType } from '../language.ts';

function syntaxOnly(family: string, ends: string, load: () => Promise<Extractors['syntaxFaults']>): FileType {
  return {
    family,
    ends: ends.split(' '),
    // Lock files are a package manager's work, and often past the limit on size.
    where: (name) => !name.includes('-lock.'),
    load: async () => ({ facts: { syntaxFaults: await load() } }),
  };
}

const UNREAD_LANGUAGES = [
  '.c .h .cc .cpp .cxx .hpp .m .mm .fs .vb .kts .scala .groovy .swift .dart .zig .nim .rb .php .pl .pm',
  '.lua .r .R .jl .ex .exs .erl .hs .ml .clj .cljs .elm .sol .pyi .pyx .sh .bash .zsh .ps1 .sql .tf .nix .proto',
  '.graphql .html .css .scss .sass .less .tmpl .j2 .ejs .hbs /Dockerfile',
];

/** Files of which only the syntax is judged. They come last, after every type that says more. */
export const SYNTAX_ONLY: readonly FileType[] = [
  syntaxOnly('yaml', '.yml .yaml', async () => (await import('./yaml.ts')).syntaxFaults),
  syntaxOnly('toml', '.toml', async () => (await import('./toml.ts')).syntaxFaults),
  syntaxOnly('xml', '.xml .xsd', async () => (await import('./xml.ts')).syntaxFaults),
  syntaxOnly('unread', UNREAD_LANGUAGES.join(' '), async () => (await import('../code/markers.ts')).conflictFaults),
];
