import { syntaxFaults } from '../data/yaml.ts';
import type { Language } from '../language.ts';
import { yamlEntries } from './formats/yaml.ts';
import { packagesIn } from './npm-package.ts';

export const pnpmWorkspace: Language = {
  facts: { syntaxFaults, dependencies: (source) => packagesIn(yamlEntries(source)) },
};
