// Whether the page has a short timer that repeats. Runs after learn_timers.js.
export default () => window[Symbol.for("saffron.timers")]?.polls() ?? false;
