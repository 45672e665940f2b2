const path = require("node:path");

module.exports = {
  fullyParallel: true,
  reporter: "dot",
  use: {
    baseURL: process.env.BASE_URL,
    launchOptions: { executablePath: process.env.SAFFRON_BROWSER_PATH || undefined },
  },
  projects: [
    { name: "sign in", testMatch: "sign-in.setup.js" },
    {
      name: "gitea",
      testMatch: "gitea.spec.js",
      dependencies: ["sign in"],
      use: { storageState: path.join(__dirname, "alice.json") },
    },
  ],
};
