import { allInstructions } from "@plancast/ir";
import { scriptsInJar } from "@plancast/systemds";
import { describe, expect, test } from "vitest";
import { exampleNames, exampleText, faultOf } from "../../../vitest.helpers.js";
import { zipOf } from "../../compression/test/builders.js";
import { checkDmlSyntax } from "../src/dml/parse-dml.js";
import { isDml } from "../src/dml/recognize.js";
import formulas from "./dml-formulas.json" with { type: "json" };
import { mtd, printed, read } from "./dml-text.js";

const MATRICES = "X = rand(rows=100, cols=10); v = rand(rows=10, cols=1); y = rand(rows=100, cols=1)\n";

// tools/systemds/record-formulas.ts has SystemDS compute the values.
test.each(Object.entries(formulas))("%s is %s, as in SystemDS", (formula, value) => {
  expect(printed(`print(${formula})`)).toBe(value);
});

test.each([
  ["X[2:11, ]", "10x10"],
  ["X[, 3]", "100x1"],
  ["X[7]", "1x10"],
  ["X[nrow(X), 2:ncol(X)]", "1x9"],
  ["t(X) %*% X %*% v * 2", "10x1"],
  ["-X %*% v + y", "100x1"],
  ["cbind(X, y, y)", "100x12"],
  ["rbind(X, t(v))", "101x10"],
  ["matrix(X, cols=50, rows=20)", "20x50"],
  ['matrix("1 2 3 4 5 6", 2, 3)', "2x3"],
  ["seq(10, 1)", "10x1"],
  ["sample(100, 7, TRUE)", "7x1"],
  ['outer(y, t(v), "<")', "100x10"],
  ["table(y, y, 4, 5)", "4x5"],
  ["table(y, y, y, 6, 7)", "6x7"],
  ['aggregate(target=X, groups=y, fn="sum", ngroups=3)', "3x10"],
  ["order(target=X, by=2, index.return=TRUE)", "100x1"],
  ["quantile(y, v)", "10x1"],
  ["min(X, 0) + colSds(X)", "100x10"],
  ['as.matrix(L["b"])', "10x1"],
  ["rbind(append(list(X), X))", "200x10"],
  ["F[1:5, 2:3]", "5x2"],
  ["max_pool(X, input_shape=[100, 1, 2, 5], pool_size=[2, 2], stride=[1, 1], padding=[0, 0])", "100x4"],
])("%s is %s", (expression, size) => {
  expect(printed(`${MATRICES}L = list(a=X, b=v); F = as.frame(X); print(${expression})`)).toBe(size);
});

describe("statements", () => {
  test.each([
    ["x <- 1; x += 2;; print(x)", 3],
    ["a = 1 b = 2 a = a + b print(a)", 3],
    ["a = 1; b = a; a = 5; print(b)", 1],
    ["x = 1 +\n 2 # two\n /* and\n */ * 3\nprint(x)", 7],
    ["n = 3\nif (n < 2) x = 1 else if (n < 4) x = 2; else { x = 3 }\nprint(x)", 2],
    ["n = 0\nfor (i in seq(1, 9, 2)) n = n + 1\nprint(n)", 5],
    ["n = 0\nparfor (i in 4:1, check=0) { n = n + 1 }\nprint(n)", 4],
    ["n = 0\nwhile (n < 6) n = n + 2\nprint(n)", 6],
    [`${MATRICES}X[1:10, 1] = v; X[1, 1] += 1\nprint(X)`, "100x10"],
    [`${MATRICES}A = X\n[U, S, V] = svd(A)\nprint(V)`, "10x10"],
    ["iffy = 1; form = 2; source1 = 3; TRUEST = 4; print(iffy + form + source1 + TRUEST)", 10],
    ["print('it\\'s # no \"comment\"\\t')", 'it\'s # no "comment"\t'],
  ])("%s", (script, value) => expect(printed(script)).toBe(value));

  test.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["CR", (text) => text.replaceAll("\n", "\r")],
    ["a byte order mark", (text) => `\uFEFF${text}`],
    ["no-break spaces", (text) => text.replaceAll(" ", "\u00A0")],
    ["a last comment with no line end", (text) => `${text}# end`],
  ])("a script with %s gives the same plan", (_, resave) => {
    const text = exampleText("plans/control-flow/script.dml").replaceAll(/"[^"]*"/g, (string) =>
      string.replaceAll(" ", "_"),
    );
    expect(read(resave(text)).plan).toEqual(read(text).plan);
  });
});

describe("functions", () => {
  const GROW = `grow = function(Matrix[Double] A, Integer times = 2, int more = times + 1) return (matrix[double] B, Double n) {
    B = matrix(0, nrow(A) * times, more); n = times }\n${MATRICES}`;

  test.each([
    ["B = grow(X)\nprint(B)", "200x3"],
    ["[B, n] = grow(more=7, A=v)\nprint(B)", "20x7"],
    ["[B, n] = grow(X, 5)\nprint(n)", 5],
    ["print(t(grow(grow(v), more=1)))", "1x40"],
    ['print(eval("grow", list(A=v, more=4)))', "20x4"],
    ['name = "gr"; for (i in 1:1) name = name + "ow"\nprint(eval(name, v, 3, 2))', "30x2"],
    ["sum = function(Matrix[Double] A) return (Double s) { s = 42 }\nprint(sum(X))", 42],
  ])("%s", (script, value) => expect(printed(GROW + script)).toBe(value));

  test("a function reads the file that each call names, and equal copies are one", () => {
    const script = `load = function(String path, String note) return (Matrix[Double] M) { M = read(path); print(note) }
      print(rbind(load("a", "first"), load("b", "second"), load("a", "third")))`;
    const files = { "a.mtd": mtd(5, 2), "b.mtd": mtd(7, 2) };
    expect(printed(script, files)).toBe("17x2");
    expect(read(script, files).plan.functions.map(({ name }) => name)).toEqual(["load", "load (2)"]);
  });

  test("sourced scripts have namespaces of their own, and their top level does not run", () => {
    const files = {
      "lib/a.dml": 'source("lib/b.dml") as inner\nf = function() return (int n) { n = inner::f() + 1 }\nstop("no")',
      "lib/b.dml": "f = function() return (int n) { n = 10 }",
    };
    expect(printed('setwd("lib")\nsource("a.dml") as a\nprint(a::f())', files)).toBe(11);
  });

  test("a fault in a sourced script names that file", () => {
    const files = { "a.dml": "\nf = function() return (int n) {\n  n = m }" };
    const fault = faultOf(() => read('source("a.dml") as a\nprint(a::f())', files));
    expect(fault).toMatchObject({ file: "a.dml", line: 3, column: 7, sourceLine: "  n = m }" });
  });

  test("a plugin's function binds its arguments by name or in order", () => {
    const top = {
      name: "top",
      parameters: ["x", "k"],
      compile: (call) => call.emit("topK", [call.get("x")], { k: call.constant("k") }),
    };
    const { plan } = read(`${MATRICES}print(top(k=2 + 3, X))`, {}, { functions: [top] });
    expect(allInstructions(plan).find(({ op }) => op === "topK").params).toEqual({ k: 5 });
    expect(faultOf(() => read(`${MATRICES}top(X, sum(X))`, {}, { functions: [top] }))).toMatchObject({ column: 8 });
  });
});

describe("built-in scripts", () => {
  const scripts = {
    "scripts/builtin/twice.dml": Buffer.from(`source("nn/help.dml") as help
      m_twice = function(Matrix[Double] X) return (Matrix[Double] Y) { Y = help::stack(X) }
      s_twice = function(Double x) return (Double y) { y = 2 * x }`),
    "scripts/nn/help.dml": Buffer.from(
      "stack = function(Matrix[Double] X) return (Matrix[Double] Y) { Y = rbind(X, X) }",
    ),
    "org/Other.class": new Uint8Array(9),
  };
  const library = scriptsInJar(zipOf(scripts));

  test("come from the jar, in the form for their first argument", () => {
    expect(printed(`${MATRICES}print(twice(X))`, {}, { library })).toBe("200x10");
    expect(printed("print(twice(4))", {}, { library })).toBe(8);
    expect(printed(`source("scripts/nn/help.dml") as h\n${MATRICES}print(h::stack(v))`, {}, { library })).toBe("20x1");
  });

  test("when they are missing, the message says how to point to them", () => {
    expect(faultOf(() => read("print(twice(4))")).fix).toMatch(/SYSTEMDS_ROOT.*`library`/);
    expect(faultOf(() => read('source("nn/help.dml") as h\nprint(1)')).fix).toMatch(/SYSTEMDS_ROOT/);
    expect(faultOf(() => read("print(twise(4))", {}, { library })).fix).toBe('did you mean "twice"?');
    expect(faultOf(() => scriptsInJar(Buffer.from("no zip"), { file: "a.jar" }))).toMatchObject({
      message: "this is not a jar",
    });
  });
});

describe("arguments", () => {
  test.each([
    ["5", 5],
    ["-1e-3", -0.001],
    ["TRUE", true],
    ["true", "true"],
    ["'a b'", "a b"],
    ["", "default"],
  ])("%j is %j", (given, value) => {
    expect(printed('x = ifdef($x, "default")\nprint(x)', {}, { nvargs: { x: given } })).toBe(value);
  });

  test("count from $1, and one that is missing or misspelt is named", () => {
    expect(printed("print($1 - $2)", {}, { args: ["7", 2] })).toBe(5);
    expect(faultOf(() => read("print($2)", {}, { args: [1] })).fix).toBe("give `args` at least 2 values");
    const { diagnostics } = read("n = ifdef($maxi, 5)\nprint(n)", {}, { nvargs: { maxI: 50 } });
    expect(diagnostics).toMatchObject([{ code: "unused-argument", fix: 'did you mean "maxi"?' }]);
  });
});

test.each([
  ["x = 1 +", 1, 8, "syntax-error", /write a value/],
  ["x = (1 + 2\ny = 3", 2, 1, "syntax-error", /"\)"/],
  ['x = "open', 1, 5, "syntax-error", /close the string/],
  ["x = “a”", 1, 5, "syntax-error", /straight quotes/],
  ["x = 2 ** 3", 1, 8, "syntax-error", /"\^"/],
  ["x = 1\nif (x<-1) print(x)", 2, 6, "syntax-error", /"< -1"/],
  ["x == 1", 1, 3, "syntax-error", /single "="/],
  ["x = 1\nif (x = 1) print(x)", 2, 7, "syntax-error", /"=="/],
  ["x = 1\nx -= 1", 2, 3, "syntax-error", /write it out/],
  ["x = sqrt(t(1)[1])", 1, 14, "syntax-error", /only a variable/],
  ["x = 1:10", 1, 6, "syntax-error", /seq/],
  ["while (TRUE) { break }", 1, 22, "syntax-error", /leave a block/],
  ["f = function(X) { print(X) }", 1, 15, "syntax-error", /a type/],
  ["x = 1 /* open", 1, 7, "syntax-error", /\*\//],
  ["my.x = 1", 1, 1, "syntax-error", /letters, digits/],
  ['source("a.dml")', 1, 1, "syntax-error", /as name/],
  ["total = 1\nprint(totl)", 2, 7, "undefined-name", /"total"/],
  ["for (i in 1:3) s = s + i", 1, 20, "undefined-name", /set it first/],
  ["f = function() return (int n) { m = 1 }\nx = f()", 1, 24, "undefined-name", /assign to it/],
  ["x = rand(row=3, cols=2)", 1, 10, "wrong-argument", /"rows"/],
  ["x = matrix(0, rows=3)", 1, 5, "wrong-argument", /add it/],
  ["x = sqrt(1, 2)", 1, 13, "wrong-argument", /it takes x/],
  ['write(1, "f", format="xls")', 1, 15, "wrong-argument", /csv/],
  ["[a, b, c] = eigen(matrix(1, 2, 2))", 1, 13, "wrong-result-count", /only those/],
  ["x = 2 %*% matrix(1, 2, 2)", 1, 7, "wrong-kind", /"\*"/],
])("%j is refused at %i:%i", (script, line, column, code, fix) => {
  const sourceLine = script.split("\n")[line - 1];
  expect(faultOf(() => read(script))).toMatchObject({
    file: "job.dml",
    line,
    column,
    code,
    sourceLine,
    fix: expect.stringMatching(fix),
  });
});

test("syntax can be checked with no other file", () => {
  expect(() => checkDmlSyntax('source("absent.dml") as a\nprint(lm($X))')).not.toThrow();
  expect(faultOf(() => checkDmlSyntax("print(", { file: "a.dml" }))).toMatchObject({ file: "a.dml", line: 1 });
});

test("every example script is told from its plans without a file name", () => {
  for (const name of exampleNames("plans")) {
    const isScript = ["script.dml", "small.runtime.txt"].map((file) => isDml(exampleText(`plans/${name}/${file}`)));
    expect([name, isScript]).toEqual([name, [true, false]]);
  }
  expect([isDml("Exception in thread main"), isDml('{"a": 1}'), isDml("???", "JOB.DML")]).toEqual([false, false, true]);
});

test("an operator that SystemDS parses and then refuses is read, with a warning", () => {
  expect(read("print(TRUE && FALSE)").diagnostics).toMatchObject([
    { code: "refused-by-systemds", column: 12, fix: 'write "&"' },
  ]);
});
