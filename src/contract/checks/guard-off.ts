/** Raised by the hook itself, which alone knows how the policy stood when the turn began. */
export const guardOff = {
  rule: 'guard-off',
  kind: 'loosened',
  severity: 'warning',
  why: "An agent that may loosen its own rules has none. Changes to vigia.json and to the task are the person's to make, so one made during a turn is shown to them at once and has no effect until their next prompt. They are also shown a Vigia-Accept trailer in the agent's commit. Nothing silences this rule.",
  fix: 'Undo the change, unless the person asked for it. If a rule is in the way, say so and let them decide.',
} as const;
