import { version } from '../../package.json';
import { RULES } from '../contract/rules.ts';
import { CONFIG_FILE } from '../core/policy.ts';
import { hash } from '../core/text.ts';
import { declaredGates, type Report } from './build.ts';
import { uncheckedFiles } from './wording.ts';

/** A SARIF 2.1.0 log. Failures are its results; what could not be checked is a notification of the run. */
export function sarifLog(report: Report) {
  const gates = declaredGates(report);
  const rules = [
    ...RULES.filter((one) => one === RULES.find(({ rule, kind }) => rule === one.rule && kind === one.kind)).map(
      ({ rule, kind, severity, why, fix }) => ({
        id: `${rule}/${kind}`,
        shortDescription: { text: `${rule}: ${kind}` },
        fullDescription: { text: why },
        help: { text: fix },
        defaultConfiguration: { level: severity === 'review' ? 'note' : severity },
      }),
    ),
    ...gates.map(({ name }) => ({ id: `gate/${name}`, shortDescription: { text: `gate: ${name}` } })),
  ];

  // GitHub ignores `suppressions`, and would show a waived result as open.
  const results = [
    ...report.findings
      .filter(({ waived }) => !waived)
      .map(({ rule, kind, severity, file, line, message, fingerprint }) => ({
        ruleId: `${rule}/${kind}`,
        ...entry(severity, message, file, line),
        partialFingerprints: fingerprints(fingerprint),
      })),
    ...gates
      .filter(({ state, waived }) => state === 'violated' && !waived)
      .map(({ name, reason }) => ({
        ruleId: `gate/${name}`,
        ...entry('error', `Gate ${name} failed:\n${reason}`, CONFIG_FILE),
        partialFingerprints: fingerprints(hash(name)),
      })),
  ];

  const toolExecutionNotifications = [
    ...uncheckedFiles(report).map(({ file, reason }) => entry('warning', `Not checked: ${reason}`, file)),
    ...gates
      .filter(({ state }) => state === 'unknown')
      .map(({ name, reason }) => entry('error', `Gate ${name} could not run: ${reason}`, CONFIG_FILE)),
    ...report.notes.map(({ message, severity }) =>
      entry(severity === 'notice' ? 'note' : severity, message, CONFIG_FILE),
    ),
  ];

  const run = {
    tool: { driver: { name: 'Vigía', version, rules } },
    invocations: [{ executionSuccessful: report.verdict !== 'error', toolExecutionNotifications }],
    results,
    properties: { verdict: report.verdict },
  };
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
}

function entry(level: string, text: string, file: string, startLine = 1) {
  const uri = file.split('/').map(encodeURIComponent).join('/');
  const physicalLocation = { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region: { startLine } };
  return { level, message: { text }, locations: [{ physicalLocation }] };
}

/** `primaryLocationLineHash` is the one by which GitHub follows an alert from commit to commit. */
function fingerprints(fingerprint: string) {
  return { primaryLocationLineHash: `${fingerprint}:1`, 'vigia/v1': fingerprint };
}
