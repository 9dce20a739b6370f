import { current, type Node, variableName } from "./node.js";

/** What a straight run of instructions computes. Whatever neither an effect nor a name leads to is dead. */
export class Graph {
  /** What each name holds at the end. */
  readonly bindings = new Map<string, Node>();
  /** Those and the instructions that must run, in the order of the script. An effect is its own key. */
  readonly #roots = new Map<string | Node, Node>();

  bind(name: string, node: Node): void {
    this.bindings.set(name, node);
    this.#roots.delete(name);
    this.#roots.set(name, node);
  }

  addEffect(node: Node): void {
    this.#roots.set(node, node);
  }

  keepOnly(names: ReadonlySet<string>): void {
    for (const name of this.bindings.keys()) {
      if (names.has(name)) continue;
      this.bindings.delete(name);
      this.#roots.delete(name);
    }
  }

  roots(): Node[] {
    return [...this.#roots.values()].map(current);
  }

  /** The live nodes, each after its inputs. Puts replacements in place, and counts readers. */
  ordered(): Node[] {
    const order: Node[] = [];
    const seen = new Set<Node>();
    // A stack of our own, since a generated script can chain more instructions than calls can nest.
    const open: { node: Node; next: number }[] = [];
    const read = (node: Node) => {
      if (seen.has(node)) return void node.readers++;
      seen.add(node);
      node.readers = 1;
      open.push({ node, next: 0 });
    };
    for (const root of this.roots()) {
      read(root);
      for (let top = open.at(-1); top; top = open.at(-1)) {
        const input = top.node.inputs[top.next];
        if (!input) {
          order.push(top.node);
          open.pop();
          continue;
        }
        top.node.inputs[top.next++] = current(input);
        read(current(input));
      }
    }
    return order;
  }

  /** The variables from before the run that it reads. */
  reads(): string[] {
    return this.ordered().flatMap((node) => variableName(node) ?? []);
  }
}
