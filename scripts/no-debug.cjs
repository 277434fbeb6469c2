// Stands in for `debug` inside simple-git. The real one loads Node's terminal support on every git call, and with
// DEBUG=* in the environment it would write to stderr, where the hook must stay silent.
const createLogger = (namespace) => Object.assign(() => {}, { namespace, extend: createLogger });

module.exports = Object.assign(createLogger, { formatters: {} });
