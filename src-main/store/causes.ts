const LONGEST_CAUSE = 200;

/** An error's first line, less what differs between two failures of one cause: paths, addresses and ids. */
export function causeOf(error: string): string {
  return (error.split('\n', 1)[0] ?? '')
    .replace(/'.*[/\\].*'/, "'…'")
    .replace(/\w+:\/\/\S+/g, '…')
    .replace(/[\w-]{8,}/g, (word) => (/\d/.test(word) ? '…' : word))
    .replace(/^The text to .* failed:/, 'A text failed:')
    .replace(/^发给.*的短信失败：/, '短信发送失败：')
    .replace(/((?:answered|返回了) \d+)[:：].*/, '$1')
    .slice(0, LONGEST_CAUSE);
}
