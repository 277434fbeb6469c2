// The build without Node's `path` and `os` ships no types of its own.
declare module 'picomatch/posix.js' {
  export { default } from 'picomatch';
}
