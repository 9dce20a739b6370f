/** Enough to get past a licence at the top. */
const HEAD_LENGTH = 100_000;
const PLAN_MARK = /^[ \t]*(--MAIN PROGRAM|# EXPLAIN \(|SystemDS Statistics:)/m;
const COMMENT = /#.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const STATEMENT_START = /^(?:[A-Za-z][\w.:]*\s*(?:[(=[]|<-|\+=)|\[[\w\s,]+\]\s*(?:=|<-))/;

/** What nearly every script has somewhere. It identifies one whose first statement has a typo. */
const SCRIPT_MARK = /(?<![\w.])(?:read|write|print|rand|matrix)\s{0,9}\(|%\*%/;
/** The start of JSON or XML, or a line of a log. */
const OTHER_MARK = /^[{[<]|\b(?:INFO|WARN|ERROR) /;

/** Whether a text is a DML script, judged by the file's name or else by its first statements. */
export function isDml(text: string, file = ""): boolean {
  const head = text.slice(0, HEAD_LENGTH).replace(COMMENT, " ").trimStart();
  const looksLikeScript =
    /\.dml$/i.test(file) || STATEMENT_START.test(head) || (SCRIPT_MARK.test(head) && !OTHER_MARK.test(head));
  // This test comes last because it scans the whole text, which may be large for a plan or a log.
  return looksLikeScript && !PLAN_MARK.test(text);
}
