const STARTS_PROGRAM =
  /child_process|\bexeca\b|\btinyexec\b|\bBun\.spawn|\bsubprocess\b|"os\/exec"|\bProcessBuilder\b|\b(?:playwright|puppeteer|selenium)\b/;

/** Whether test code starts a program or a browser, and so can get at code that it does not import. */
export function startsProgram(text: string): boolean {
  return STARTS_PROGRAM.test(text);
}
