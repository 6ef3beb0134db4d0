import { CommanderError } from 'commander';
import { EXIT, reportFailure } from './output.ts';
import { program } from './program.ts';

// A reader such as `head` may leave before the end.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  // Left to find the arguments itself, it would miscount them on the packaged app's Node.
  await program.parseAsync(process.argv);
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.unusable;
  else process.exitCode = reportFailure(program, error);
}
