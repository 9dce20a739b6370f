/** Enough to get past a licence at the top. */
const HEAD_LENGTH = 100_000;
const PLAN_MARK = /^[ \t]*(--MAIN PROGRAM|# EXPLAIN \(|SystemDS Statistics:)/m;
const COMMENT = /#.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const STATEMENT_START = /^(?:[A-Za-z][\w.:]*\s*(?:[(=[]|<-|\+=)|\[[\w\s,]+\]\s*(?:=|<-))/;

/** Whether a job is a DML script: by the file's name, or else by how its text starts. */
export function isDml(text: string, file = ""): boolean {
  const looksLikeScript =
    /\.dml$/i.test(file) || STATEMENT_START.test(text.slice(0, HEAD_LENGTH).replace(COMMENT, " ").trimStart());
  // Last, since it reads the whole text, which for a plan or a log may be large.
  return looksLikeScript && !PLAN_MARK.test(text);
}
