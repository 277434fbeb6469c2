import { agentRules } from './agent-rules.ts';
import { noVerify } from './no-verify.ts';
import { lintConfig, strictness } from './settings.ts';
import { step } from './steps.ts';

export const settingsChecks = [strictness, lintConfig, step, noVerify, agentRules];
