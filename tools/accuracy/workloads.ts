/** The benchmark's jobs. Each has a script of its name under workloads/. */

/** An input file of random values between 0 and 1. */
export interface Dataset {
  readonly rows: number;
  readonly cols: number;
  readonly density: number;
  readonly format: "binary" | "csv" | "text";
  /** Whole numbers up to this, in place of fractions. */
  readonly categories?: number;
}

export type Arguments = Readonly<Record<string, number | Dataset>>;
export const SIZES = ["small", "large"] as const;
export type Size = (typeof SIZES)[number];

const dense = (rows: number, cols: number, format: Dataset["format"] = "binary"): Dataset => ({
  rows,
  cols,
  density: 1,
  format,
});
const sparse = (rows: number, cols: number, density: number, format: Dataset["format"] = "binary"): Dataset => ({
  rows,
  cols,
  density,
  format,
});
const labelled = (rows: number, cols: number) => ({ X: dense(rows, cols), y: dense(rows, 1) });
const categories = (rows: number) => ({ ...dense(rows, 12, "csv"), categories: 500 });

export const WORKLOADS: Readonly<Record<string, Readonly<Record<Size, Arguments>>>> = {
  als: {
    small: { R: sparse(10_000, 4000, 0.01), rank: 20, steps: 3 },
    large: { R: sparse(60_000, 10_000, 0.01), rank: 40, steps: 4 },
  },
  bootstrap: { small: { ...labelled(40_000, 100), samples: 4 }, large: { ...labelled(300_000, 200), samples: 6 } },
  components: {
    small: { G: sparse(10_000, 10_000, 0.005), steps: 5 },
    large: { G: sparse(40_000, 40_000, 0.005), steps: 8 },
  },
  convolution: { small: { X: dense(500, 1024) }, large: { X: dense(6000, 1024) } },
  cosine: { small: { D: sparse(2000, 4000, 0.01) }, large: { D: sparse(10_000, 4000, 0.01) } },
  diffusion: { small: { T: dense(2000, 2000), steps: 3 }, large: { T: dense(6000, 6000), steps: 4 } },
  encode: { small: { F: categories(100_000) }, large: { F: categories(1_500_000) } },
  export: { small: { X: dense(10_000, 100) }, large: { X: dense(100_000, 250) } },
  "gaussian-process": { small: labelled(800, 50), large: labelled(2500, 50) },
  import: { small: { X: dense(20_000, 100, "csv") }, large: { X: dense(150_000, 200, "csv") } },
  kmeans: {
    small: { X: dense(40_000, 100), centres: 20, steps: 4 },
    large: { X: dense(400_000, 300), centres: 50, steps: 6 },
  },
  logistic: { small: { ...labelled(40_000, 100), steps: 5 }, large: { ...labelled(400_000, 300), steps: 15 } },
  "matrix-power": { small: { P: dense(1000, 1000) }, large: { P: dense(4000, 4000) } },
  "monte-carlo": { small: { paths: 10_000, batches: 2 }, large: { paths: 100_000, batches: 6 } },
  "naive-bayes": {
    small: { D: sparse(10_000, 4000, 0.01), y: dense(10_000, 1) },
    large: { D: sparse(400_000, 5000, 0.01), y: dense(400_000, 1) },
  },
  network: {
    small: { ...labelled(40_000, 100), hidden: 64, batch: 2000, steps: 4 },
    large: { ...labelled(300_000, 200), hidden: 256, batch: 25_000, steps: 8 },
  },
  nmf: {
    small: { X: sparse(10_000, 4000, 0.01), rank: 20, steps: 3 },
    large: { X: sparse(60_000, 10_000, 0.01), rank: 50, steps: 5 },
  },
  outliers: { small: { X: dense(40_000, 100) }, large: { X: dense(300_000, 200) } },
  "page-rank": {
    small: { G: sparse(10_000, 10_000, 0.005), steps: 5 },
    large: { G: sparse(40_000, 40_000, 0.005), steps: 25 },
  },
  pca: { small: { X: dense(40_000, 100) }, large: { X: dense(150_000, 800) } },
  ranking: { small: { X: dense(100_000, 10) }, large: { X: dense(2_000_000, 10) } },
  ridge: { small: { ...labelled(40_000, 100), steps: 5 }, large: { ...labelled(400_000, 300), steps: 25 } },
  softmax: { small: { ...labelled(40_000, 100), steps: 4 }, large: { ...labelled(400_000, 300), steps: 8 } },
  "tf-idf": { small: { D: sparse(10_000, 4000, 0.01, "text") }, large: { D: sparse(100_000, 5000, 0.015, "text") } },
};

/** Every third by name. Nothing is fitted or tuned on these. */
export const TEST_SET: readonly string[] = Object.keys(WORKLOADS)
  .sort()
  .filter((_, position) => position % 3 === 2);
