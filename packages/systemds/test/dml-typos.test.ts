import { isDml, parseDml } from "@plancast/systemds";
import { expect, test } from "vitest";
import { faultOf } from "../../../vitest.helpers.js";

test.each([
  ["i = 0\nwhlie (i < 3) {\n  i = i + 1\n}", 2, "while"],
  ["i = 0\nwile (i < 3) { i = i + 1 }", 2, "while"],
  ["i = 0\nWhile (i < 3) i = i + 1", 2, "while"],
  ["x = 1\nif (x > 1) { print(1) }\nesle { print(2) }", 3, "else"],
  ["fro (i in 1:3) { print(i) }", 1, "for"],
  ["f = fucntion(double x) return (double y) { y = x }", 1, "function"],
  ["f = function(double x) retrun (double y) { y = x }", 1, "return"],
  ['soruce("a.dml") as a', 1, "source"],
])("%j has a misspelt keyword at line %i", (text, line, keyword) => {
  expect(faultOf(() => parseDml(text))).toMatchObject({ line, fix: `did you mean "${keyword}"?` });
});

test("a name that is near a keyword is not blamed for another fault", () => {
  expect(faultOf(() => parseDml("fir = 1\nwhale = (fir + 2")).message).toBe("the script ends too soon");
});

test("a script is known although its first line has a typo, and a log that mentions a read is not", () => {
  expect(
    ['X - read("a")\nprint(X)', "26/01/01 INFO Reader: read(3 files)", "a,b\n1,2"].map((text) => isDml(text)),
  ).toEqual([true, false, false]);
});
