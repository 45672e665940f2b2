const fs = require("node:fs");
const path = require("node:path");

const testDir = path.join(__dirname, process.env.SUITE);
const signsIn = fs.existsSync(path.join(testDir, "sign-in.setup.js"));
const signedIn = { dependencies: ["sign in"], use: { storageState: path.join(testDir, "state.json") } };

module.exports = {
  testDir,
  fullyParallel: true,
  reporter: "dot",
  use: {
    baseURL: process.env.BASE_URL,
    launchOptions: { executablePath: process.env.SAFFRON_BROWSER_PATH || undefined },
    reuseContext: Boolean(process.env.REUSE_CONTEXT),
  },
  projects: [
    { name: "sign in", testMatch: "sign-in.setup.js" },
    { name: "scenarios", testMatch: "*.spec.js", ...(signsIn && signedIn) },
  ],
};
