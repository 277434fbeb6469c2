export { lastingLauncher } from './lasting-launcher.ts';
