import * as z from 'zod/mini';
import { bestTest, type Instance, type Test } from './best-test.ts';

/** A node's test is checked again once this share of its instances is new, which keeps the total work linear. */
const STALE = 0.1;
/** At this many instances the older half goes: the members that scored them have changed since. */
const MAX_INSTANCES = 4000;

interface Node {
  instances: Instance[];
  spam: number;
  /** How many instances there were when the test was last checked. */
  checkedAt: number;
  split?: Split<Node>;
}

interface Split<Branch> extends Test {
  below: Branch;
  above: Branch;
}

/** A node without its instances, which follow from the root's. */
interface Shape {
  checkedAt: number;
  split?: Split<Shape>;
}

const Shape: z.ZodMiniType<Shape> = z.lazy(() =>
  z.object({
    checkedAt: z.int(),
    split: z.optional(z.object({ member: z.int(), threshold: z.number(), below: Shape, above: Shape })),
  }),
);
const Saved = z.object({
  shape: Shape,
  instances: z.array(z.object({ scores: z.array(z.number()), spam: z.boolean() })),
});

function sideOf({ member, threshold }: Test, scores: number[]): 'below' | 'above' {
  return (scores[member] ?? 0) > threshold ? 'above' : 'below';
}

/** Builds a subtree with the best tests, or with those of a saved `shape`. */
function grow(instances: Instance[], shape?: Shape): Node {
  const test = shape ? shape.split : bestTest(instances);
  const branch = (test: Test, side: 'below' | 'above') =>
    grow(
      instances.filter(({ scores }) => sideOf(test, scores) === side),
      shape?.split?.[side],
    );
  return {
    instances,
    spam: instances.filter(({ spam }) => spam).length,
    checkedAt: shape?.checkedAt ?? instances.length,
    split: test && { ...test, below: branch(test, 'below'), above: branch(test, 'above') },
  };
}

function shapeOf({ checkedAt, split }: Node): Shape {
  return split
    ? { checkedAt, split: { ...split, below: shapeOf(split.below), above: shapeOf(split.above) } }
    : { checkedAt };
}

/** Incremental tree induction (ITI) over numeric variables. docs/papers.md says where it departs from the original. */
export class DecisionTree {
  #root: Node;

  constructor(saved?: unknown) {
    const state = z.optional(Saved).parse(saved);
    this.#root = grow(state?.instances ?? [], state?.shape);
  }

  /**
   * Whether the leaf for these scores is mostly spam, or undefined while the tree has no test. The leaf must also be
   * richer in spam than the root, or a full Junk folder would outvote a few good messages everywhere.
   */
  saysSpam(scores: number[]): boolean | undefined {
    if (!this.#root.split) return undefined;
    let node = this.#root;
    while (node.split) node = node.split[sideOf(node.split, scores)];
    const share = ({ spam, instances }: Node) => spam / instances.length;
    return share(node) > Math.max(0.5, share(this.#root));
  }

  /** Passes an instance down to its leaf, and revises the highest node on the way that has gone stale. */
  add(instance: Instance): void {
    for (let node: Node | undefined = this.#root; node; node = node.split?.[sideOf(node.split, instance.scores)]) {
      node.instances.push(instance);
      node.spam += Number(instance.spam);
      if (node.instances.length < node.checkedAt * (1 + STALE)) continue;
      Object.assign(node, grow(node.instances));
      break;
    }
    if (this.#root.instances.length >= MAX_INSTANCES) this.#root = grow(this.#root.instances.slice(MAX_INSTANCES / 2));
  }

  save(): z.infer<typeof Saved> {
    return { shape: shapeOf(this.#root), instances: [...this.#root.instances] };
  }
}
