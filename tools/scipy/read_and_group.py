"""Reads a matrix with scipy's mmread, and groups its cells by block.

With a third argument it uses one thread, and prints its times and checks as JSON.
"""

import json
import resource
import sys
import time

import numpy as np
import scipy
import scipy.io
import scipy.io._fast_matrix_market as reader

path, block_size = sys.argv[1], int(sys.argv[2])
is_timed = len(sys.argv) > 3
if is_timed:
    reader.PARALLELISM = 1

start = time.perf_counter()
matrix = scipy.io.mmread(path)
read = time.perf_counter()
block_rows, block_cols = (-(-length // block_size) for length in matrix.shape)
keys = (matrix.row // block_size).astype(np.int64) * block_cols + matrix.col // block_size
# NumPy sorts keys of 16 bits by radix, several times faster than wider ones.
keys = keys.astype(np.min_scalar_type(block_rows * block_cols))
order = np.argsort(keys, kind="stable")
rows, cols, values, keys = matrix.row[order], matrix.col[order], matrix.data[order], keys[order]
starts = np.flatnonzero(np.concatenate(([True], keys[1:] != keys[:-1])))
end = time.perf_counter()
if not is_timed:
    sys.exit()

print(
    json.dumps(
        {
            "version": scipy.__version__,
            "readMs": 1000 * (read - start),
            "ms": 1000 * (end - start),
            "peakMB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6,
            "nnz": int(np.count_nonzero(values)),
            "nonEmptyBlocks": len(starts),
            "bitSum": str(int(values.view(np.uint64).sum())),
        }
    )
)
