import { parse } from 'smol-toml';
import { flatten, malformed, once } from './entry.ts';

export const tomlEntries = once(({ text }) => {
  try {
    return flatten(parse(text), text);
  } catch (error) {
    throw malformed('TOML', error);
  }
});
