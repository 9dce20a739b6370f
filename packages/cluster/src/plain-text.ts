/** Without a byte order mark, and with one kind of line end. Lines keep their numbers. */
export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}
