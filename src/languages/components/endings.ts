export const COMPONENT_ENDINGS = ['.vue', '.svelte', '.astro'];

export const isComponent = (path: string) => COMPONENT_ENDINGS.some((end) => path.endsWith(end));
