/** Calls of SystemDS's built-in algorithms, on inputs that a user might have. */

/** Rows, columns and the share of non-zeros. */
const INPUTS = {
  X: [4_000_000, 400, 1],
  y: [4_000_000, 1, 1],
  /** For methods that compare all pairs of rows. */
  P: [20_000, 50, 1],
  q: [20_000, 1, 1],
  ratings: [400_000, 100_000, 0.002],
  graph: [5_000_000, 5_000_000, 0.00002],
} as const;

/** Each call's first result is written. */
const CALLS = [
  "alsCG(X=ratings, rank=20, maxi=10, verbose=FALSE)",
  "alsDS(X=ratings, rank=10, maxi=5, verbose=FALSE)",
  "components(G=graph, maxi=20, verbose=FALSE)",
  "confusionMatrix(P=round(y), Y=abs(y))",
  "cor(X)",
  "cspline(X=q, Y=q * 2, inp_x=0.5)",
  "dbscan(X=P, eps=0.5, minPts=5)",
  "decisionTree(X=X, y=y, ctypes=matrix(1, 1, 401), max_depth=5)",
  "dist(P)",
  "glm(X=X, Y=y, dfam=1, vpow=1, link=1, lpow=0, moi=10, mii=5, verbose=FALSE)",
  "gmm(X=P, n_components=4, iter=20, verbose=FALSE)",
  "gnmf(X=ratings, rnk=20, maxi=10)",
  "imputeByMean(X=X, mask=matrix(0, 1, 400))",
  "kmeans(X=X, k=20, runs=2, max_iter=30)",
  "kmeansPredict(X=X, C=rand(rows=20, cols=400))",
  "l2svm(X=X, Y=y, maxIterations=30, maxii=5)",
  "lasso(X=X, y=y, maxi=30)",
  "lm(X=X, y=y, icpt=1, verbose=FALSE)",
  "lmCG(X=X, y=y, icpt=2, maxi=40, verbose=FALSE)",
  "lmDS(X=X, y=y, verbose=FALSE)",
  "lmPredict(X=X, B=rand(rows=400, cols=1), ytest=y, verbose=TRUE)",
  "msvm(X=X, Y=y, maxIterations=10)",
  "multiLogReg(X=X, Y=y, maxi=10, maxii=5, verbose=FALSE)",
  "naiveBayes(D=X, C=y, verbose=FALSE)",
  "normalize(X)",
  "outlier(X=X, opposite=FALSE)",
  "outlierByIQR(X=P, k=1.5, max_iterations=1)",
  "outlierBySd(X=X, k=3, max_iterations=2)",
  "pageRank(G=graph, p=matrix(1, 5e6, 1), e=matrix(1, 5e6, 1), u=matrix(1, 1, 5e6), max_iter=20)",
  "pca(X=X, K=10)",
  "pnmf(X=ratings, rnk=20, maxi=10, verbose=FALSE)",
  "ppca(X=P, K=5, maxi=10, verbose=FALSE)",
  "randomForest(X=P, y=q, ctypes=matrix(1, 1, 51), num_trees=8, max_depth=4)",
  "scale(X)",
  "shortestPath(G=graph, maxi=10, sourceNode=1)",
  "split(X=X, Y=y, f=0.8)",
  "steplm(X=P, y=q, verbose=FALSE)",
  "toOneHot(X=y, numClasses=50)",
  "univar(X=P, types=matrix(1, 1, 50))",
  "winsorize(X=P, verbose=FALSE)",
];

/** By the algorithm's name, the files of a job that calls it. */
export function algorithmJobs(): Map<string, Record<string, string>> {
  return new Map(
    CALLS.map((call) => {
      const inputs = Object.entries(INPUTS).filter(([name]) => new RegExp(`\\b${name}\\b(?!=)`).test(call));
      const metadata = inputs.map(([name, [rows, cols, density]]) => {
        const blocks = { rows_in_block: 1000, cols_in_block: 1000 };
        const nnz = Math.round(rows * cols * density);
        return [`${name}.mtd`, JSON.stringify({ data_type: "matrix", format: "binary", rows, cols, nnz, ...blocks })];
      });
      const reads = inputs.map(([name]) => `${name} = read("${name}")\n`).join("");
      const script = `${reads}[result] = ${call}\nwrite(result, "result", format="binary")\n`;
      return [call.slice(0, call.indexOf("(")), { "script.dml": script, ...Object.fromEntries(metadata) }];
    }),
  );
}
