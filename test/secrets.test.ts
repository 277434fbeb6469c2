import { describe, expect, it } from 'vitest';
import { redact, secretsIn } from '../src/core/secrets.ts';
import { CREDENTIALS, noise } from './support/credentials.ts';

describe.each(Object.entries(CREDENTIALS))('%s', (label, value) => {
  const text = `one\nuse ${value} here\n`;

  it('is found', () => {
    expect(secretsIn(text)).toEqual([{ label, value, start: 8 }]);
  });

  it('is redacted, and lines keep their numbers', () => {
    const redacted = redact(text);
    expect(redacted).toMatch(/^one\nuse (REDACTED_\w{4}\n?)+ here\n$/);
    expect(redacted.split('\n')).toHaveLength(text.split('\n').length);
    expect(redact(redacted)).toBe(redacted);
  });
});

it.each([
  ['spring:\n  datasource:\n    password: @\n', 'hunter2!'],
  ['DB_PASSWORD=@\n', 'correct-horse'],
  ['{ "apiKey": "@" }', noise(12)],
  ['curl -H "Authorization: Bearer @"', `7${noise(30)}`],
  ['the session is @, use it', `eyJ${noise(20)}.eyJ${noise(30)}.${noise(20)}`],
  ['half of a token: @', `ghp_7${noise(22)}`],
  ['redis://:@@cache:6379', 'hunter2'],
  ['aws_secret_access_key = @', noise(40)],
  ['-----BEGIN PRIVATE KEY-----\n@', noise(64)],
])('redacts what may be a secret in %j', (template, value) => {
  const redacted = redact(template.replace('@', value));
  expect(redacted).not.toContain(value);
  expect(redacted).toContain(template.slice(0, template.indexOf('@')));
});

it.each([
  'const token = await login(user, password);',
  'interface Login {\n  password: string\n}',
  'password: ${DB_PASSWORD}',
  'connect(password=password, token=token)',
  'npm_config_user_agent=https://example.com/@scope/name',
])('leaves %j as it is', (text) => {
  expect(redact(text)).toBe(text);
});
