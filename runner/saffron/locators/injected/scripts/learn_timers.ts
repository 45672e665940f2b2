// Runs after timers.ts, while a scenario is recorded.
window[Symbol.for("saffron.timers")]?.learn();
