// What Python knows and the page needs: role sets, each kind's roles, and English. locators/selector_engine.py passes it in.
export const ROLES = CONFIG.roles;
export const KINDS = CONFIG.kinds;
export const BY_ROLE = CONFIG.byRole;
export const WORDS = Object.fromEntries(
  Object.entries(CONFIG.words).map(([name, source]) => [name, new RegExp(source, "iu")]),
);
export const STRATEGIES = CONFIG.strategies;
export const TEST_ID = CONFIG.testIdAttribute;
