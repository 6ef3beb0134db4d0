const FILES =
  /(store.(workspace|contract)|upgrade|unwritable|failing-commits|stored|cli.database|engine.backup|campaign|zones.faults)\.test/;
const NAMES = [
  'of test is not in the log',
  'waits for nothing',
  'waits for the child',
  'invariant 3: /awaited child',
  'invariant 3: /deadline table',
  'log lacks step 2',
  'register lacks',
  'a damaged page',
  'the stuck list > gives each kind its cause',
  'cannot be struck from the audit list',
  'a workspace has one host',
  'keeps only the hash of a token',
  'no token or session secret is written to disk',
  'rewrites one page of seats',
  'whose body is json_remove',
  'the database > being locked',
  'the database > reporting a failed commit',
  'come after the stored commands',
];

/** Tests that lock, copy, read or damage SQLite's own file. They stay on SQLite when the suite runs on a server. */
export const isAboutSqlite = ({ testPath, currentTestName = '' }) =>
  FILES.test(testPath) || NAMES.some((name) => currentTestName.includes(name));
