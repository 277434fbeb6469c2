import { parse, TomlError } from 'smol-toml';
import { dataFaults } from './faults.ts';

export const syntaxFaults = dataFaults(({ text }) => {
  try {
    // Otherwise a valid integer past 2^53 is refused.
    parse(text, { integersAsBigInt: true });
    return undefined;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return { line: error.line, message: error.message.replace('Invalid TOML document: ', '') };
  }
});
