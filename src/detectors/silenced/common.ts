export const common = { rule: 'silenced', severity: 'warning', roles: ['source', 'test', 'support'] } as const;
