/** Text from a user's file stays one word, and stays text, when a command that holds it is pasted into a shell. */
export function shellWord(text: string): string {
  return /^[\w-][\w#=:.,/-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
