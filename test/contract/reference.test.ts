import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { jsonSchema, referencePage } from '../../scripts/config-reference.ts';
import { FULL_CONFIG } from './support.ts';

test('the JSON Schema is up to date (rewrite it with -u)', async () => {
  await expect(`${JSON.stringify(jsonSchema(), null, 2)}\n`).toMatchFileSnapshot('../../vigia.schema.json');
});

test('the reference page is up to date (rewrite it with -u)', async () => {
  await expect(referencePage()).toMatchFileSnapshot('../../docs/configuration.md');
});

test('the JSON Schema accepts every key and rejects a misspelling', () => {
  const isValid = addFormats(new Ajv()).compile(jsonSchema());

  expect(isValid(FULL_CONFIG)).toBe(true);
  expect(isValid({})).toBe(true);
  expect(isValid({ ignor: [] })).toBe(false);
  expect(isValid({ rules: { sintax: 'off' } })).toBe(false);
  expect(isValid({ boundaries: [{ from: ['a'], deny: ['b'] }] })).toBe(false);
});
