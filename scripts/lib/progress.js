const REMINDER_MS = 10_000;

export function say(text) {
  process.stderr.write(`${text}\n`);
}

/** Announces slow work, and keeps saying that it is under way. */
export async function step(title, work) {
  const started = Date.now();
  const seconds = () => Math.round((Date.now() - started) / 1000);
  say(`${title} …`);
  const reminder = setInterval(() => say(`${title} … ${seconds()} s so far`), REMINDER_MS);
  try {
    const result = await work();
    say(`${title} … done in ${seconds()} s`);
    return result;
  } finally {
    clearInterval(reminder);
  }
}

/** Ends a script whose set-up failed with the cause, not a stack trace. */
export function fail(error) {
  say(`liuzhuan: ${error.message}`);
  process.exit(2);
}
