// DML, as the tree of syntax.ts. No rule goes back over more than a name or one index, so parsing takes linear time.
{
  let depth = 0;
  const at = offset;
  const ESCAPES = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r" };
}

Script = _ @(@(Import / Folder / Definition / Statement) End)*

Import = "source" _ "(" _ path:Text _ ")" _ "as" !NamePart _ namespace:Name
  { return { kind: "source", at: at(), path, namespace }; }

Folder = "setwd" _ "(" _ path:Text _ ")" { return { kind: "setwd", at: at(), path }; }

Definition
  = name:Name _ Arrow _ "function" _ signature:Signature _ body:Braces
    { return { kind: "function", at: at(), name, ...signature, body }; }
  / name:Name _ Arrow _ "externalFunction" _ signature:Signature _ "implemented" _ "in" _ Arguments
    { return { kind: "function", at: at(), name, ...signature }; }

Signature = parameters:Parameters results:(_ "return" _ @Parameters)? { return { parameters, results: results ?? [] }; }

Parameters = "(" _ @(@Parameter _)|.., "," _| ")"

Parameter = type:Name _ element:("[" _ @Name _ "]" _)? name:Name initial:(_ "=" _ @Expression)?
  { return { at: at(), name, container: element ? type : undefined, element: element ?? type, initial: initial ?? undefined }; }

Statement
  = Enter @(@(Branch / While / For / Assignment / CallStatement) Leave / Fail)

// SystemDS skips a stray full stop, and one of its own scripts has one.
End = _ ([;.] _)*

Body = Braces / only:Statement End { return [only]; }

Braces = "{" End @(@Statement End)* "}"

Branch = "if" _ condition:Parentheses _ whenTrue:Body whenFalse:(End "else" !NamePart _ @Body)?
  { return { kind: "if", at: at(), condition, whenTrue, whenFalse: whenFalse ?? [] }; }

While = "while" _ condition:Parentheses _ body:Body { return { kind: "while", at: at(), condition, body }; }

For = word:("parfor" / "for") _ "(" _ variable:Name _ "in" !NamePart _ from:Expression _ to:(":" _ @Expression _)?
    options:("," _ @Argument _)* ")" _ body:Body
  { return { kind: "for", at: at(), isParallel: word === "parfor", variable, from, to: to ?? undefined, options, body }; }

Assignment
  = targets:("[" _ @(@Target _)|1.., "," _| "]") _ Arrow _ value:Expression
    { return { kind: "assign", at: at(), targets, value, adds: false }; }
  / target:Target _ sign:$(Arrow / "+=") _ value:Expression
    { return { kind: "assign", at: at(), targets: [target], value, adds: sign === "+=" }; }

CallStatement = value:Call { return { kind: "assign", at: at(), targets: [], value, adds: false }; }

Target = name:Name index:(_ @Index)? { return { kind: "variable", at: at(), name, index: index ?? undefined }; }

Arrow "\"=\"" = "<-" / "=" !"="

// Operands and operators stay in a flat list, which keeps a long formula off the call stack.
Expression = Enter @(@Formula Leave / Fail)

Formula = head:Prefixed tail:(_ @Infix _ @Prefixed)*
  { return head.length === 1 && tail.length === 0 ? head[0] : { kind: "formula", at: at(), parts: [head, tail].flat(3) }; }

Prefixed = signs:(@Prefix _)* operand:Operand { return [...signs, operand]; }

Prefix "a value" = sign:[-+!] { return { kind: "prefix", at: at(), sign }; }

Infix "an operator"
  = sign:$("%*%" / "%/%" / "%%" / [<>=!] "=" / "<" !"-" / "&" "&"? / "|" "|"? / "+" !"=" / [-*/^>])
  { return { kind: "infix", at: at(), sign }; }

Operand = Constant / Parentheses / Vector / ScriptArgument / Call / Variable

Parentheses = "(" _ @Expression _ ")"

Vector = "[" _ items:(@Expression _)|1.., "," _| "]" { return { kind: "vector", at: at(), items }; }

ScriptArgument "a value" = "$" name:$[A-Za-z0-9_]+ { return { kind: "argument", at: at(), name }; }

// SystemDS lets a call end in a semicolon, even inside a formula.
Call = name:Name _ list:Arguments (_ ";")* { return { kind: "call", at: at(), name, arguments: list }; }

Arguments = "(" _ @(@Argument _)|.., "," _| ")"

Argument = name:(@Name _ "=" !"=" _)? value:Expression { return { at: at(), name: name ?? undefined, value }; }

// Line ends mean nothing, so brackets before "=" start the next statement.
Variable = name:Name index:(_ @Index !(_ Arrow))? { return { kind: "variable", at: at(), name, index: index ?? undefined }; }

Index = "[" _ rows:Range? cols:("," _ @Range?)? "]" { return { rows: rows ?? undefined, cols: cols ?? undefined }; }

Range = first:Expression _ last:(":" _ @Expression _)? { return { first, last: last ?? undefined }; }

Constant "a value" = value:(Number / Text / Truth) { return { kind: "constant", at: at(), value }; }

Number = digits:$(([0-9]+ ("." [0-9]*)? / "." [0-9]+) ("e"i [-+]? [0-9]+)?) "l"i? { return Number(digits); }

Truth = word:("TRUE" / "FALSE") !NamePart { return word === "TRUE"; }

Text "a string" = raw:('"' @$([^"\\]+ / "\\" .)* '"' / "'" @$([^'\\]+ / "\\" .)* "'")
  { return raw.replace(/\\([btnfr"'\\])/g, (_, letter) => ESCAPES[letter] ?? letter); }

Name "a name" = !Keyword @$([A-Za-z] NamePart* ("::" [A-Za-z] NamePart*)?)

NamePart = [A-Za-z0-9_.]

Keyword = ("if" / "else" / "for" / "parfor" / "while" / "function" / "externalFunction" / "TRUE" / "FALSE") !NamePart

_ "space" = ([ \t\r\n\f\u00A0\u2000-\u200B\u202F\u3000\uFEFF]+ / "#" [^\r\n]* / "/*" &{ return options.isClosed(at()); } ([^*]+ / "*" !"/")* "*/")*

Enter = &{ return options.mayNest(++depth, at()); }
Leave = &{ depth--; return true; }
// The dot is never reached. It tells the generator that the rule cannot match nothing.
Fail = &{ depth--; return false; } .
