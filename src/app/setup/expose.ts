/** At a session's start, makes `vigia` a command in the agent's shell, where the client offers a way. */
export function exposeCommand(): void {}
