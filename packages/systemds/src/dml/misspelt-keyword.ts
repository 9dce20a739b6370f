import { closestName } from "@plancast/diagnostics";

const KEYWORDS = ["if", "else", "for", "parfor", "while", "in", "function", "return", "source", "as"];
/** A parser may pass a misspelt keyword as a name, and fail only at the end of the statement. */
const REACH = 300;
const MOST_TRIES = 8;

/** The keyword that has the same letters as a name, in any order and case. */
export function findScrambledKeyword(name: string): string | undefined {
  const lettersOf = (word: string) => [...word.toLowerCase()].sort().join("");
  return KEYWORDS.find((keyword) => keyword !== name && lettersOf(keyword) === lettersOf(name));
}

/**
 * Finds a word at or before a syntax error that, if it is written as a keyword, lets the script parse beyond the error's
 * line. `errorOffsetIn` gives the place of a text's first syntax error, or infinity.
 */
export function findMisspeltKeyword(text: string, offset: number, errorOffsetIn: (text: string) => number) {
  const start = Math.max(0, offset - REACH);
  const lineEnd = offset + text.slice(offset).search(/\n|$/);
  const suspects = [...text.slice(start, lineEnd).matchAll(/\b[A-Za-z]{2,10}\b/g)]
    .map(({ 0: word, index }) => ({ word, at: start + index }))
    .filter(({ word, at }) => at <= offset && !KEYWORDS.includes(word))
    .flatMap(({ word, at }) => {
      const keyword = findScrambledKeyword(word) ?? closestName(word, KEYWORDS);
      return keyword ? [{ word, at, keyword }] : [];
    });
  return suspects
    .slice(-MOST_TRIES)
    .findLast(
      ({ word, at, keyword }) =>
        errorOffsetIn(text.slice(0, at) + keyword + text.slice(at + word.length)) >
        lineEnd + keyword.length - word.length,
    );
}
