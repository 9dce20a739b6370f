/** Single operations, from which the cost rules' constants are read. Each group shares a JVM. */

export const OPERANDS: Readonly<Record<string, string>> = {
  A: "rand(rows=100000, cols=200, min=0.1, max=1)",
  B: "rand(rows=100000, cols=200, min=0.1, max=1)",
  N: "rand(rows=2000000, cols=10, min=0.1, max=1)",
  M: "rand(rows=2000000, cols=10, min=0.1, max=1)",
  Q: "rand(rows=4000, cols=4000, min=0.1, max=1)",
  P: "rand(rows=2000, cols=2000)",
  K: "rand(rows=1000, cols=1000) + diag(matrix(1000, rows=1000, cols=1))",
  J: "matrix(1, rows=500, cols=500) + diag(seq(1, 500))",
  L: "matrix(1, rows=1500, cols=1500) + diag(seq(1, 1500))",
  V: "rand(rows=10000000, cols=1, min=0.1, max=1)",
  W: "rand(rows=10000000, cols=1, min=0.1, max=1)",
  U: "rand(rows=2000000, cols=1)",
  G: "ceil(rand(rows=2000000, cols=1, min=0, max=30))",
  H: "ceil(rand(rows=2000000, cols=1, min=0, max=300))",
  S: "rand(rows=100000, cols=8000, sparsity=0.01, min=0.1, max=1)",
  T: "rand(rows=100000, cols=8000, sparsity=0.01, min=0.1, max=1)",
  Z: "rand(rows=8000, cols=8000, sparsity=0.004, min=0.1, max=1)",
  s: "rand(rows=30000, cols=30000, sparsity=0.002, min=0.1, max=1)",
  t: "rand(rows=30000, cols=1, min=0.1, max=1)",
  u: "rand(rows=1, cols=30000, min=0.1, max=1)",
  E: "rand(rows=100000, cols=32)",
  F: "rand(rows=8000, cols=32)",
  O: "rand(rows=100000, cols=8)",
  Y: "rand(rows=8000, cols=8)",
  C: "rand(rows=200, cols=16)",
  D: "rand(rows=200, cols=200)",
  I: "rand(rows=2000, cols=3136)",
  X: "rand(rows=8, cols=36)",
  a: "rand(rows=100000, cols=1, min=0.1, max=1)",
  b: "rand(rows=1, cols=200, min=0.1, max=1)",
  c: "rand(rows=200, cols=1)",
  d: "rand(rows=1, cols=8000, min=0.1, max=1)",
  e: "rand(rows=8000, cols=1)",
  f: "rand(rows=1000, cols=1)",
  g: "rand(rows=1500, cols=1)",
  h: "rand(rows=1, cols=100000)",
  k: "rand(rows=32, cols=100000)",
  m: "rand(rows=16, cols=100000)",
};

const IMAGES = "stride=[1,1], padding=[1,1], input_shape=[2000,4,28,28]";

// biome-ignore format: a group reads best as one run of probes
export const PROBES: Readonly<Record<string, readonly string[]>> = {
  cells: ["A + B", "A * B", "A / B", "A > B", "A + 0.5 * B", "N * M", "V * W", "1 - A * B"],
  scalars: ["A * 3", "A + 3", "A > 0.5", "A ^ 2", "max(A, 0.5)", "A ^ 1.5", "V * 3", "N * 3"],
  vectors: ["A - b", "A / b", "A - a", "A / a", "A <= a", "N / U", "N - U"],
  functions: ["exp(A)", "log(A)", "sqrt(A)", "abs(A)", "tanh(A)", "sin(A)", "round(A)", "1 / (1 + exp(-A))", "exp(V)"],
  choices: ["ifelse(A, B, 1)", "replace(target=A, pattern=1, replacement=2)", "min(A, B)", "A %% 0.3", "A * B * A"],
  sums: ["sum(A)", "rowSums(A)", "colSums(A)", "sum(A ^ 2)", "sum(A * B)", "rowSums(N)", "colSums(N)", "sum(V)", "rowSums(A ^ 2)"],
  extremes: ["max(A)", "rowMaxs(A)", "colMaxs(A)", "rowIndexMax(A)", "rowMins(N)", "max(V)"],
  moments: ["mean(A)", "colMeans(A)", "rowMeans(A)", "colVars(A)", "rowVars(A)", "moment(V, 2)", "cov(V, W)"],
  layout: ["t(A)", "t(Q)", "t(N)", "rev(A)", "cbind(A, B)", "rbind(A, B)", "A[2:90000, ]", "A[, 2:100]", "N[, 2]", "matrix(A, rows=200000, cols=100)", "cbind(N, U)"],
  order: ["order(target=U, by=1)", "order(target=N, by=2)", "order(target=A, by=2)", "quantile(U, 0.3)", "cumsum(A)", "cumsum(V)", "cumsum(N)"],
  groups: ["table(G, H)", "table(seq(1, 2000000), G)", 'aggregate(target=U, groups=G, fn="sum")', 'removeEmpty(target=A, margin="rows")', "seq(1, 10000000)"],
  draws: ["rand(rows=100000, cols=200)", 'rand(rows=50000, cols=200, pdf="normal")', "rand(rows=100000, cols=8000, sparsity=0.005)", "matrix(1, rows=100000, cols=200)", "rand(rows=10000000, cols=1)"],
  products: ["P %*% P", "A %*% D", "A %*% C", "A %*% c", "h %*% A", "m %*% A", "t(A) %*% A", "P %*% t(P)", "t(A) %*% (A %*% c)", "t(N) %*% N", "E %*% t(E[1:200, ])", "t(V) %*% W"],
  factors: ["solve(K, f)", "solve(L, g)", "inv(K)", "cholesky(L)", "eigen(J)", "svd(J)"],
  sparseProducts: ["S %*% e", "S %*% F", "S %*% Y", "h %*% S", "k %*% S", "Z %*% Z", "Z %*% t(Z)", "t(S) %*% (S %*% e)"],
  sparseCells: ["S * 3", "S != 0", "S ^ 2", "sqrt(S)", "S * a", "S * d", "S / a", "S / d", "S + T", "S * T"],
  sparseSums: ["sum(S)", "rowSums(S)", "colSums(S)", "rowMaxs(S)", "t(S)", "S[1:50000, ]", "cbind(S, T)"],
  fused: ["(S / (E %*% t(F) + 0.01)) %*% F", "t(E) %*% (S / (E %*% t(F) + 0.01))", "(S / (O %*% t(Y) + 0.01)) %*% Y", "sum(S * log(E %*% t(F) + 0.01))", "sum((S != 0) * (S - E %*% t(F)) ^ 2)", "sum((S != 0) * (S - O %*% t(Y)) ^ 2)"],
  images: [`conv2d(I, X, ${IMAGES}, filter_shape=[8,4,3,3])`, `max_pool(I, ${IMAGES}, pool_size=[3,3])`],
};

/** The same on local Spark, where a maximum of each result forces it. */
// biome-ignore format: as above
export const SPARK_PROBES: Readonly<Record<string, readonly string[]>> = {
  scans: ["c", "A", "A * 3", "exp(A)", "A - b", "A / a", "rowSums(A)", "colSums(A)", "rowMaxs(A)", "t(A)", "N * 3", "N / U", "A %*% c", "A %*% C", "A %*% D", "t(A) %*% A", "h %*% A", "m %*% A", "t(A) %*% (A %*% c)"],
  shuffles: ["c", "A + B", "N * M", "A[2:90000, ]", "A[, 2:100]", "N[, 2]", "A[1001:21000, ]", "rbind(A, B)", "rbind(b, A)", "cbind(A, B)", "t(A) %*% B", "P %*% P", "rev(A)", "Q + t(Q)"],
  records: ["c", "order(target=U, by=1)", "order(target=N, by=2)", "quantile(U, 0.3)", "cumsum(A)", "cumsum(N)", "table(G, H)", "table(seq(1, 2000000), G)", 'removeEmpty(target=A, margin="rows")'],
  sparseScans: ["c", "S", "S * 3", "S * a", "S / d", "rowSums(S)", "colSums(S)", "rowMaxs(S)", "t(S)", "S %*% e", "S %*% F", "h %*% S", "k %*% S", "s", "s * 3", "s * u", "s / t", "s %*% t", "rowSums(s)", "colSums(s)"],
  sparseShuffles: ["c", "S * T", "s * t(s)", "Z %*% Z", "(S / (E %*% t(F) + 0.01)) %*% F", "sum(S * log(E %*% t(F) + 0.01))"],
};
