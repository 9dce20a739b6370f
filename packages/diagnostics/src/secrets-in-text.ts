import { isSecretKey, REDACTED } from "./secret-settings.js";

/** Where a secret stands in a text. */
type Span = readonly [start: number, end: number];

/** Most texts hold none of these, and are passed over at once. */
const HINT = /:\/\/|jdbc:|secret|pass|pwd|token|key|credential|auth|sig|sas|jaas|bearer|fs\.|unresolved|scalar header/i;

/** In each of these, the last group is the secret. The bounds on lengths keep a search linear. */
const CREDENTIALS = [
  // A secret key of S3 may hold slashes, and any password an at sign. A port is no password.
  /:\/\/(?![^\s/:@]{0,200}:(?:\d{1,5}|\$\{?\w+\}?)(?:[/?;,\s"']|$))([^\s/:@"[]{0,200}:[^\s"]{1,500}(?=@))/dg,
  /\bs3[an]?:\/\/([^\s/:@"[]{1,200}:[^\s"]{1,500}(?=@))/dgi,
  // A message may cut an address short before its at sign.
  /:\/\/([^\s/:@"[]{1,200}:(?!\d{0,5}(?:[/?;,."]|$))[^\s"@]{1,80})(?="|$)/dg,
  // The user of a web address is often a token. In Azure's addresses it is a container.
  /\b(?:git\+)?https?:\/\/([^\s/:@"[]{1,500})@/dgi,
  /\bjdbc:oracle:\w{1,10}:([^\s/@"]{1,200}\/[^\s@"]{1,200})@/dgi,
  /[?&](?:sig|key|code|[\w-]{0,20}signature)=([^\s&"']+)/dgi,
  /\bBearer ([\w.~+/=-]{16,})/dg,
  /\bAuthorization\\?["']?[:=] ?\\?["']?(?:Bearer|Basic|Token)(?: |%20)([\w.~+/=-]+)/dgi,
  // YAML's errors quote a value that starts with one of its marks, as an unquoted password may.
  /\b(?:Unresolved (?:tag|alias[^:\n]{0,80})|scalar header includes extra characters): (\S+)/dg,
];

const NAME = String.raw`(?<![\w.$-])\$?([\w.-]{1,200})`;
const QUOTED = String.raw`\\"(?<escaped>[^"\n]+?)\\"|"(?<double>(?:[^"\\\n]|\\.)+)"|'(?<single>[^'\n]+)'`;
const BY_DEFAULT = String.raw`(?:ifdef ?\( ?\$\w{1,100} ?, ?)?`;
const ASSIGNED_TEXT = new RegExp(
  String.raw`${NAME}\\?["']?[ \t]{0,9}(?:[=:,]|<-)[ \t]{0,9}${BY_DEFAULT}(?:${QUOTED})`,
  "dg",
);
const ASSIGNMENTS = [
  ASSIGNED_TEXT,
  new RegExp(String.raw`${NAME}=(?<bare>[^\s"';&]+)`, "dg"),
  // An option of a command line, and a note in a script's comment.
  /(?<!\S)--([\w.-]{1,200})[ \t]{1,9}["']?(?<bare>[^\s"'<-][^\s"']*)/dg,
  /#[ \t]{0,9}([\w.-]{1,200})[ \t]{0,9}[:=][ \t]{0,9}(?<bare>\S+)/dg,
  // A line of settings that a message quotes, whatever its separator.
  /["']([\w-]{1,50}(?:\.[\w-]{1,50}){1,20})[ \t=:]+(?<bare>[^"'\n]+)/dg,
];

/** A plain name counts only if it ends in such a word, since a script may well have `tokens` or `secretary`. */
const SECRET_NAME =
  /(?:secret|pass(?:word|wd|phrase)|(?<![a-z])pass|pwd|token|credentials?|(?:access|account|api|private|secret|session)[_-]?key(?:[_-]?id)?)$/i;

/** Whether what is assigned to this variable, argument or key is a secret, under the default rules. */
export function isSecretName(name: string): boolean {
  return name.includes(".") ? isSecretKey(name) : SECRET_NAME.test(name);
}

/** What follows a name in Plancast's own flags and fixes, or in a script's code. */
const NO_SECRET = /^(?:\d+x\d+|ROWSxCOLS|[01]|0\.\d+|true|false|….*|\$[a-z]\w*[,)]*|\[redacted\].*|\*+|[\w.:]+\(.*)$/i;

/** Finds credentials in addresses, and values that are assigned to a secret's name. */
export function findSecrets(text: string): Span[] {
  if (!HINT.test(text)) return [];
  const spans: Span[] = [];
  for (const pattern of CREDENTIALS) {
    for (const { indices } of text.matchAll(pattern)) if (indices?.[1]) spans.push(indices[1]);
  }
  for (const pattern of ASSIGNMENTS) {
    for (const { 1: name = "", indices } of matchOverlapping(text, pattern)) {
      const span = Object.values(indices?.groups ?? {}).find(Boolean);
      if (span && isSecretName(name) && !NO_SECRET.test(text.slice(...span))) spans.push(span);
    }
  }
  return [...spans, ...findJoinedCredentials(text)].sort(([a], [b]) => a - b);
}

/** An address that a script joins from pieces: its scheme, then the credentials up to the at sign. */
const JOINED_ADDRESS = /:\/\/((?:[^\s"'@/]{0,200}["'] {0,9}\+[^\n@]{1,500}?["'][^\s"'@]{0,200}))@/dg;
const JOINT = /["'] {0,9}((?:\+ {0,9}[$\w.]{1,100} {0,9})*)\+ {0,9}["']/g;

/** The literal pieces between the scheme and the at sign, and the texts that are assigned to the names among them. */
function findJoinedCredentials(text: string): Span[] {
  const spans: Span[] = [];
  const names = new Set<string>();
  for (const { 1: joined = "", indices } of text.matchAll(JOINED_ADDRESS)) {
    if (!joined.includes(":")) continue;
    const start = indices?.[1]?.[0] ?? 0;
    let from = start;
    for (const { 0: joint, 1: between = "", index } of joined.matchAll(JOINT)) {
      spans.push([from, start + index]);
      from = start + index + joint.length;
      for (const name of between.match(/[\w.]+/g) ?? []) names.add(name);
    }
    spans.push([from, start + joined.length]);
  }
  for (const { 1: name = "", indices } of names.size > 0 ? matchOverlapping(text, ASSIGNED_TEXT) : []) {
    if (names.has(name)) spans.push(...Object.values(indices?.groups ?? {}).filter(Boolean));
  }
  return spans.filter(([from, to]) => to - from > 1);
}

/** One value may hold further assignments, as in `options="-Dpassword=x"`. */
function* matchOverlapping(text: string, pattern: RegExp): Generator<RegExpExecArray> {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    pattern.lastIndex = match.indices?.[1]?.[1] ?? pattern.lastIndex;
    yield match;
  }
}

function replaceSecrets(text: string, standIn: (length: number) => string): string {
  let result = "";
  let position = 0;
  for (const [start, end] of findSecrets(text)) {
    if (end <= position) continue;
    const from = Math.max(start, position);
    result += text.slice(position, from) + standIn(end - from);
    position = end;
  }
  return result + text.slice(position);
}

/** The text with `[redacted]` for each secret that can be told from the text alone. */
export function redactText(text: string): string {
  return replaceSecrets(text, () => REDACTED).replace(/(?:\[redacted\]){2,}/g, REDACTED);
}

/** Hides the secrets in source code, with an asterisk for each character so that the columns stay. */
export function redactSource(text: string): string {
  return replaceSecrets(text, (length) => "*".repeat(length));
}
