// Runs after timers.js, while a scenario is recorded.
window[Symbol.for("saffron.timers")]?.learn();
