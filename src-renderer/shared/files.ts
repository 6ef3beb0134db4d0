/** Hands a copy to the person: a save dialog in the window, a download in a browser. */
export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  clickDownload(href, name);
  URL.revokeObjectURL(href);
}

export function clickDownload(href: string, download: string): void {
  Object.assign(document.createElement('a'), { href, download }).click();
}

/** Shows the system's dialog. Empty if the person cancels. */
export function chooseFiles(options: { accept?: string; multiple?: boolean } = {}): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  return new Promise((resolve) => {
    for (const event of ['change', 'cancel']) input.addEventListener(event, () => resolve([...(input.files ?? [])]));
    input.click();
  });
}
