const FILES = /store.(workspace|contract)\.test|cli.database\.test/;
const NAMES = [];

/** Tests that damage, lock or copy SQLite's own file. They stay on SQLite when the suite runs on a server. */
export const isAboutSqlite = ({ testPath, currentTestName = '' }) =>
  FILES.test(testPath) || NAMES.some((name) => currentTestName.includes(name));
