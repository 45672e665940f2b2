// What Python knows and the page needs: role sets, each kind's roles, and English. locators/selector_engine.py fills it in.
const GIVEN = JSON.parse("{}");

export const ROLES = GIVEN.roles;
export const KINDS = GIVEN.kinds;
export const WORDS = Object.fromEntries(
  Object.entries(GIVEN.words).map(([name, source]) => [name, new RegExp(source, "iu")]),
);
export const STRATEGIES = GIVEN.strategies;
export const TEST_ID = GIVEN.testIdAttribute;
