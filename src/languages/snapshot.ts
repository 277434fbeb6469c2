import type { Snapshot } from '../core/facts/tests.ts';
import { hash, lineFinder } from '../core/text.ts';
import { snapshotContent } from '../core/words.ts';
import type { Language, Source } from './language.ts';
import { json } from './manifests/json.ts';

const ENTRY = /^exports\[`(.*)`\] = /gm;
const EXPECTED_MEMBER = /"(?:expect|want)\w*"\s*:\s*(?:"(?:[^"\\]|\\.)*"|\[[^\]]*\]|\{[^}]*\}|[\w.-]+)/g;

/** The entries of a Jest or Vitest snapshot file. Any other file of expected output is one snapshot. */
function snapshots({ text }: Source): Snapshot[] {
  const lineAt = lineFinder(text);
  const entries = [...text.matchAll(ENTRY)];
  if (entries.length === 0) return text ? [{ name: '', line: 1, digest: hash(snapshotContent(text)) }] : [];
  return entries.map(({ 0: header, 1: name = '', index }, position) => ({
    name,
    line: lineAt(index),
    digest: hash(snapshotContent(text.slice(index + header.length, entries[position + 1]?.index))),
  }));
}

/** The expected values among a file's test cases, each named by what stands before it in its case. */
function expectedMembers({ text }: Source): Snapshot[] {
  const lineAt = lineFinder(text);
  return Array.from(text.matchAll(EXPECTED_MEMBER), ({ 0: member, index }) => ({
    name: hash(snapshotContent(text.slice(text.lastIndexOf('{', index), index))),
    line: lineAt(index),
    digest: hash(snapshotContent(member)),
  }));
}

export const snapshot: Language = { facts: { snapshots } };

export const goldenJson: Language = { facts: { ...json.facts, snapshots } };

export const casesJson: Language = { facts: { ...json.facts, snapshots: expectedMembers } };
