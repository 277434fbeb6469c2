// The verdicts on what was found in a repository's commits. README.md has the format.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Finding } from './replay.ts';

const Label = v.object({
  commit: v.pipe(v.string(), v.hexadecimal(), v.minLength(7)),
  finding: v.pipe(v.string(), v.regex(/^[\w-]+\/[\w-]+$/)),
  file: v.string(),
  label: v.picklist(['useful', 'intended', 'wrong']),
  cause: v.string(),
});

export type Label = v.InferOutput<typeof Label>;

export function readLabels(folder: string, repository: string): Label[] {
  const path = join(folder, `${repository}.jsonl`);
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : [];
  return lines.map((line) => v.parse(Label, JSON.parse(line)));
}

export const nameOf = ({ rule, kind }: Finding) => `${rule}/${kind}`;

export function labelOf(labels: readonly Label[], commit: string, finding: Finding): Label | undefined {
  return labels.find(
    (label) => commit.startsWith(label.commit) && label.finding === nameOf(finding) && label.file === finding.file,
  );
}
