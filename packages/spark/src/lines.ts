import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { type Diagnostic, InputError } from "@plancast/diagnostics";
import type { Events } from "./events.js";
import { BadEvent, type Fields } from "./fields.js";
import { LineShape } from "./line-shape.js";
import { TASK_KEYS } from "./task-fields.js";

/** Only SQL plans, which are passed over unread, and the starts of huge jobs come near this. */
const MAX_LINE_CHARACTERS = 64_000_000;
const EVENT_NAME = /^\s*\{\s*"Event"\s*:\s*"([^"]*)"/;
const NAME_CHARACTERS = 200;
const LISTENER = /^(?:org\.apache\.spark\.sql\.execution\.ui\.)?SparkListener|^[\w.]*StreamingQueryListener\$/;
/** The start of an SQL execution gives its ID and description first, and then plans that can take megabytes. */
const QUERY_START = "SparkListenerSQLExecutionStart";
const QUERY_HEAD_CHARACTERS = 8000;
const QUERY_HEAD = /^.{0,400}?"description"\s*:\s*"(?:[^"\\]|\\[^u]|\\u\w{4}){0,1000}/;
const SHAPED_EVENTS = ["TaskStart", "TaskEnd"];
/** A shape takes as long to compile as this many lines take to parse. */
const SHAPES_FROM_LINE = 200;
const MOST_SHAPES = 12;
const MAX_SHAPE_CHARACTERS = 30_000;

const nameOf = (line: string) => EVENT_NAME.exec(line.slice(0, NAME_CHARACTERS))?.[1];

/** Splits one file of a log into events, holding no more than one line. */
export class Lines {
  readonly #events: Events;
  readonly #file: string | undefined;
  readonly #decoder = new TextDecoder();
  #held = "";
  #isSkipping = false;
  #line = 1;
  readonly #shapes: { readonly shape: LineShape; readonly name: string }[] = [];
  #shapesLeft = MOST_SHAPES;

  constructor(events: Events, file: string | undefined) {
    this.#events = events;
    this.#file = file;
  }

  push(bytes: Uint8Array): void {
    this.#pushText(this.#decoder.decode(bytes, { stream: true }));
  }

  /** A last line that is cut short is left out, with a warning. */
  end(): Diagnostic[] {
    if (this.#take(this.#held)) return [];
    const message = "the last line is cut short, and is left out";
    return [
      {
        code: "log-cut-short",
        severity: "warning",
        message,
        fix: "copy the log again once it is whole",
        file: this.#file,
        line: this.#line,
      },
    ];
  }

  #pushText(text: string): void {
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
      const isTaken = this.#isSkipping || (this.#held === "" && this.#takeByShape(text, start, end));
      if (!isTaken) this.#takeLine(this.#held + text.slice(start, end));
      this.#held = "";
      this.#isSkipping = false;
      start = end + 1;
      this.#line++;
    }
    if (this.#isSkipping) return;
    // Looking into a long line would join its pieces each time, so its head is read only once.
    const wasShort = this.#held.length < NAME_CHARACTERS;
    const lackedHead = this.#held.length < QUERY_HEAD_CHARACTERS;
    this.#held += text.slice(start);
    if (wasShort && this.#isUnwanted(this.#held)) [this.#held, this.#isSkipping] = ["", true];
    if (lackedHead && this.#held.length >= QUERY_HEAD_CHARACTERS && nameOf(this.#held)?.endsWith(QUERY_START)) {
      this.#take(this.#held);
      [this.#held, this.#isSkipping] = ["", true];
    }
    if (this.#held.length <= MAX_LINE_CHARACTERS) return;
    // The replay can do without a job's start, as it must when Spark drops one.
    if (nameOf(this.#held) !== "SparkListenerJobStart")
      throw this.#fault(`this line has more than ${MAX_LINE_CHARACTERS} characters`);
    [this.#held, this.#isSkipping] = ["", true];
  }

  #takeLine(line: string): void {
    if (!this.#takeByShape(line, 0, line.length) && !this.#take(line))
      throw this.#fault("this line is not an event in JSON");
  }

  #takeByShape(text: string, start: number, end: number): boolean {
    for (const { shape, name } of this.#shapes) {
      const event = shape.read(text, start, end);
      if (!event) continue;
      this.#handle(name, event);
      return true;
    }
    return false;
  }

  #learnShape(name: string, event: Fields, line: string): void {
    if (!SHAPED_EVENTS.includes(name) || this.#line < SHAPES_FROM_LINE || this.#shapesLeft === 0) return;
    this.#shapesLeft--;
    const shape = new LineShape(event, TASK_KEYS);
    if (shape.read(line, 0, line.length)) this.#shapes.push({ shape, name });
  }

  #handle(name: string, event: Fields): void {
    try {
      this.#events.handlers.get(name)?.(event);
    } catch (error) {
      throw error instanceof BadEvent ? this.#fault(error.message, error.fix) : error;
    }
  }

  #isUnwanted(line: string): boolean {
    const name = nameOf(line);
    return name !== undefined && !this.#events.handlers.has(name.replace(LISTENER, ""));
  }

  /** False if the line is not JSON. */
  #take(line: string): boolean {
    if (this.#isUnwanted(line) || line.trim() === "") return true;
    if (line.length >= QUERY_HEAD_CHARACTERS && nameOf(line)?.endsWith(QUERY_START)) {
      const [head] = QUERY_HEAD.exec(line.slice(0, QUERY_HEAD_CHARACTERS)) ?? [];
      // A description that is cut loses its last word, which may be the start of a secret.
      if (head) this.#take(`${line[head.length] === '"' ? head : head.replace(/[^\s"]*$/, "")}"}`);
      return true;
    }
    let event: Record<string, unknown>;
    try {
      event = Object(JSON.parse(line.trim()));
    } catch {
      return false;
    }
    const name = String(event.Event).replace(LISTENER, "");
    this.#handle(name, event);
    if (line.length < MAX_SHAPE_CHARACTERS) this.#learnShape(name, event, line);
    return true;
  }

  #fault(message: string, fix = "give the log as Spark wrote it, with one event to a line"): InputError {
    return new InputError({ code: "invalid-event", message, fix, file: this.#file, line: this.#line });
  }
}
