// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "expand-to-free-size", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "row"} : f32[1, 3]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 1, start = 0, step = 1} : f32[batch, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE]]) {mode = "constant", pads = [0, 0, 0, 1], value = 0.0} : f32[batch, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[PAD]]) {axis = 1, end = 2, start = 1, step = 1} : f32[batch, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[SLICE_2]], %[[INPUT_2]]) : f32[batch, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "expand-to-free-size", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[batch, 2]
  %row = onnx.Input() {name = "row"} : f32[1, 3]
  %y = onnx.Expand(%row) {shape = [dim<batch>, 3]} : f32[batch, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "expand-to-free-size", case = "stays: the size is fixed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "row"} : f32[1, 3]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[INPUT]]) {shape = [4, 3]} : f32[4, 3]
// CHECK-NEXT:  onnx.Output(%[[EXPAND]]) {name = "y"}
builtin.module attributes {rewrite = "expand-to-free-size", case = "stays: the size is fixed"} {
  %row = onnx.Input() {name = "row"} : f32[1, 3]
  %y = onnx.Expand(%row) {shape = [4, 3]} : f32[4, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sizes-from-means", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 3]
// CHECK:       %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 1, start = 0, step = 1} : f32[n, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE]]) {mode = "constant", pads = [0, 0, 0, 1], value = 0.0} : f32[n, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[PAD]]) {axis = 1, end = 2, start = 1, step = 1} : f32[n, 1]
// CHECK:       %[[PAD_2:.*]] = onnx.Pad(%{{.*}}) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 1, 0], value = 1.0} : f32[1, 1, n + 1, 1]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[PAD_2]]) {axes = [2, 3]} : f32[1, 1, 1, 1]
// CHECK:       %[[DIV:.*]] = onnx.Div(%{{.*}}, %[[REDUCE_MEAN]]) : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[ROUND:.*]] = onnx.Round(%[[DIV]]) : f32[1, 1, 1, 1]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%[[ROUND]], %{{.*}}) : f32[1, 1, 1, 1]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : f32[]
// CHECK:       %[[DIV_2:.*]] = onnx.Div(%[[MUL]], %{{.*}}) : f32[]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[DIV_2]], %{{.*}}) : f32[]
// CHECK:       %[[SLICE_3:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 1, start = 0, step = 1} : f32[n, 1]
// CHECK:       %[[FLOOR:.*]] = onnx.Floor(%{{.*}}) : f32[]
// CHECK:       %[[CONCAT:.*]] = onnx.Concat(%{{.*}}, %{{.*}}) {axis = 1} : f32[1, 2]
// CHECK:       %[[NEG:.*]] = onnx.Neg(%{{.*}}) : i64[2]
// CHECK-NEXT:  onnx.Output(%[[NEG]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[INPUT]]) {name = "same"}
builtin.module attributes {rewrite = "sizes-from-means", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 3]
  %1 = onnx.Dims() {values = [dim<2*n + 1>, dim<floordiv(n + 1, 3)>]} : i64[2]
  %2 = onnx.Neg(%1) : i64[2]
  onnx.Output(%2) {name = "y"}
  onnx.Output(%0) {name = "same"}
}

// -----

// CHECK-LABEL: rewrite = "sizes-from-means", case = "stays: a shape is no use as data"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 3]
// CHECK-NEXT:  %[[DIMS:.*]] = onnx.Dims() {values = [3, dim<n>]} : i64[2]
// CHECK-NEXT:  %[[DYNAMIC_RESHAPE:.*]] = onnx.DynamicReshape(%[[INPUT]], %[[DIMS]]) {allowzero = 0} : f32[3, n]
// CHECK-NEXT:  onnx.Output(%[[DYNAMIC_RESHAPE]]) {name = "y"}
builtin.module attributes {rewrite = "sizes-from-means", case = "stays: a shape is no use as data"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 3]
  %1 = onnx.Dims() {values = [3, dim<n>]} : i64[2]
  %2 = onnx.DynamicReshape(%0, %1) {allowzero = 0} : f32[3, n]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "range-by-running-sum", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 3]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 1, start = 0, step = 1} : f32[n, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE]]) {mode = "constant", pads = [0, 0, 0, 1], value = 0.0} : f32[n, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[PAD]]) {axis = 1, end = 2, start = 1, step = 1} : f32[n, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SLICE_2]]) {shape = [1, dim<n>]} : f32[1, n]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[C]]) : f32[1, n]
// CHECK-NEXT:  %[[CUM_SUM:.*]] = onnx.CumSum(%[[ADD]]) {axis = 1, exclusive = 0, reverse = 0} : f32[1, n]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [-2.0]>} : f32[]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[CUM_SUM]], %[[C_2]]) : f32[1, n]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[ADD_2]]) {shape = [dim<n>]} : f32[n]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[RESHAPE_2]]) {to = element<i64>} : i64[n]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[INPUT]]) {name = "same"}
builtin.module attributes {rewrite = "range-by-running-sum", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 3]
  %1 = onnx.Range() {start = 0, limit = dim<2*n>, delta = 2} : i64[n]
  onnx.Output(%1) {name = "y"}
  onnx.Output(%0) {name = "same"}
}

// -----

// CHECK-LABEL: rewrite = "range-by-running-sum", case = "stays: it starts at a free size"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 3]
// CHECK-NEXT:  %[[RANGE:.*]] = onnx.Range() {delta = 1, limit = dim<2*n>, start = dim<n>} : i64[n]
// CHECK-NEXT:  onnx.Output(%[[RANGE]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[INPUT]]) {name = "same"}
builtin.module attributes {rewrite = "range-by-running-sum", case = "stays: it starts at a free size"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 3]
  %1 = onnx.Range() {start = dim<n>, limit = dim<2*n>, delta = 1} : i64[n]
  onnx.Output(%1) {name = "y"}
  onnx.Output(%0) {name = "same"}
}

// -----

// CHECK-LABEL: rewrite = "one-number-as-a-row", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[INPUT_2]]) {shape = [1, 3]} : f32[1, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[EXPAND]]) : f32[n, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "one-number-as-a-row", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 3]
  %1 = onnx.Input() {name = "w"} : f32[1]
  %2 = onnx.Add(%0, %1) : f32[n, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "one-number-as-a-row", case = "stays: a row"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT_2]]) : f32[n, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "one-number-as-a-row", case = "stays: a row"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 3]
  %1 = onnx.Input() {name = "w"} : f32[3]
  %2 = onnx.Add(%0, %1) : f32[n, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "broadcast-by-outer-product", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 1, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[m, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT_2]]) {mode = "constant", pads = [0, 0, 0, 1], value = 0.0} : f32[m, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[PAD]]) {axis = 1, end = 2, start = 1, step = 1} : f32[m, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SLICE]]) {shape = [1, dim<m>]} : f32[1, m]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[C]]) : f32[1, m]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 1]} : f32[n, 3, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[TRANSPOSE]], %[[ADD]]) : f32[n, 3, m]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[MAT_MUL]]) {perm = [0, 2, 1]} : f32[n, m, 3]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[TRANSPOSE_2]], %[[INPUT_2]]) : f32[n, m, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD_2]]) {name = "y"}
builtin.module attributes {rewrite = "broadcast-by-outer-product", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 1, 3]
  %1 = onnx.Input() {name = "w"} : f32[m, 1]
  %2 = onnx.Add(%0, %1) : f32[n, m, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "broadcast-by-outer-product", case = "stays: the first lacks only a fixed size"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 1, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT_2]]) : f32[n, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "broadcast-by-outer-product", case = "stays: the first lacks only a fixed size"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 1, 3]
  %1 = onnx.Input() {name = "w"} : f32[2, 1]
  %2 = onnx.Add(%0, %1) : f32[n, 2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reshape-the-last-axes", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, n, 6, m]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [1, 2, 3, 0]} : f32[n, 6, m, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [dim<n>, 6, dim<m>]} : f32[n, 6, m]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [0, 2, 1]} : f32[n, m, 6]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE_2]]) {shape = [dim<n>, dim<m>, 2, 3]} : f32[n, m, 2, 3]
// CHECK-NEXT:  %[[TRANSPOSE_3:.*]] = onnx.Transpose(%[[RESHAPE_2]]) {perm = [0, 2, 3, 1]} : f32[n, 2, 3, m]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[TRANSPOSE_3]]) {shape = [dim<n>, 2, 3, dim<m>, 1]} : f32[n, 2, 3, m, 1]
// CHECK-NEXT:  %[[TRANSPOSE_4:.*]] = onnx.Transpose(%[[RESHAPE_3]]) {perm = [0, 1, 2, 4, 3]} : f32[n, 2, 3, 1, m]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_4]]) {name = "y"}
builtin.module attributes {rewrite = "reshape-the-last-axes", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, n, 6, m]
  %1 = onnx.Reshape(%0) {shape = [dim<n>, 2, 3, 1, dim<m>]} : f32[n, 2, 3, 1, m]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reshape-the-last-axes", case = "stays: one axis becomes two free ones"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[k, n, m]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [dim<k>, dim<m>, dim<n>]} : f32[k, m, n]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {rewrite = "reshape-the-last-axes", case = "stays: one axis becomes two free ones"} {
  %0 = onnx.Input() {name = "x"} : f32[k, n, m]
  %1 = onnx.Reshape(%0) {shape = [dim<k>, dim<m>, dim<n>]} : f32[k, m, n]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-with-a-neutral-element", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 1, 0], value = -inf} : f32[n + 1, 3]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[PAD]]) {axes = [0]} : f32[1, 3]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MAX]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-with-a-neutral-element", case = "fires", floats = "-4 to -1"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 3]
  %1 = onnx.ReduceMax(%0) {axes = [0]} : f32[1, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-with-a-neutral-element", case = "stays: the axis is fixed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 3]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[INPUT]]) {axes = [1]} : f32[n, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MAX]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-with-a-neutral-element", case = "stays: the axis is fixed"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 3]
  %1 = onnx.ReduceMax(%0) {axes = [1]} : f32[n, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-free-axes-by-global-pool", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[m, n, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 1]} : f32[m, 3, n]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [dim<m>, 3, dim<n>, 1]} : f32[m, 3, n, 1]
// CHECK-NEXT:  %[[GLOBAL_AVERAGE_POOL:.*]] = onnx.GlobalAveragePool(%[[RESHAPE]]) : f32[m, 3, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[GLOBAL_AVERAGE_POOL]]) {shape = [dim<m>, 1, 3]} : f32[m, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-free-axes-by-global-pool", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[m, n, 3]
  %1 = onnx.ReduceMean(%0) {axes = [1]} : f32[m, 1, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-free-axes-by-global-pool", case = "stays: the axis is fixed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 3]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[INPUT]]) {axes = [1]} : f32[n, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MEAN]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-free-axes-by-global-pool", case = "stays: the axis is fixed"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 3]
  %1 = onnx.ReduceMean(%0) {axes = [1]} : f32[n, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sum-free-axes-by-matmul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[m, n, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 1]} : f32[m, 3, n]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [dim<m>, 3, 1, dim<n>]} : f32[m, 3, 1, n]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[RESHAPE]]) {max = 1, min = 1} : f32[m, 3, 1, n]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[CLIP]]) {perm = [0, 1, 3, 2]} : f32[m, 3, n, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[RESHAPE]], %[[TRANSPOSE_2]]) : f32[m, 3, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [dim<m>, 1, 3]} : f32[m, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "sum-free-axes-by-matmul", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[m, n, 3]
  %1 = onnx.ReduceSum(%0) {axes = [1]} : f32[m, 1, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sum-free-axes-by-matmul", case = "stays: the axis is fixed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [1]} : f32[n, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "sum-free-axes-by-matmul", case = "stays: the axis is fixed"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 3]
  %1 = onnx.ReduceSum(%0) {axes = [1]} : f32[n, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sum-free-axes-from-mean", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[m, n, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 1]} : f32[m, 3, n]
// CHECK:       %[[SLICE:.*]] = onnx.Slice(%{{.*}}) {axis = 0, end = 1, start = 0, step = 1} : f32[1, 3, n, 1]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[SLICE]]) {axis = 1, end = 1, start = 0, step = 1} : f32[1, 1, n, 1]
// CHECK:       %[[PAD:.*]] = onnx.Pad(%{{.*}}) {mode = "constant", pads = [0, 0, 0, 1], value = 0.0} : f32[n, 2]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%[[PAD]]) {axis = 1, end = 2, start = 1, step = 1} : f32[n, 1]
// CHECK:       %[[PAD_2:.*]] = onnx.Pad(%{{.*}}) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 1, 0], value = 1.0} : f32[1, 1, n + 1, 1]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[PAD_2]]) {axes = [2, 3]} : f32[1, 1, 1, 1]
// CHECK:       %[[DIV:.*]] = onnx.Div(%{{.*}}, %[[REDUCE_MEAN]]) : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[ROUND:.*]] = onnx.Round(%[[DIV]]) : f32[1, 1, 1, 1]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%[[ROUND]], %{{.*}}) : f32[1, 1, 1, 1]
// CHECK:       %[[SLICE_4:.*]] = onnx.Slice(%{{.*}}) {axis = 0, end = 1, start = 0, step = 1} : f32[1, 3, n, 1]
// CHECK-NEXT:  %[[SLICE_5:.*]] = onnx.Slice(%[[SLICE_4]]) {axis = 1, end = 1, start = 0, step = 1} : f32[1, 1, n, 1]
// CHECK:       %[[GLOBAL_AVERAGE_POOL:.*]] = onnx.GlobalAveragePool(%{{.*}}) : f32[m, 3, 1, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : f32[]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "sum-free-axes-from-mean", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[m, n, 3]
  %1 = onnx.ReduceSum(%0) {axes = [1]} : f32[m, 1, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sum-free-axes-from-mean", case = "stays: the sum is rounded down"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [0]} : f32[1, 3]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[REDUCE_SUM]]) : f32[1, 3]
// CHECK-NEXT:  onnx.Output(%[[FLOOR]]) {name = "y"}
builtin.module attributes {rewrite = "sum-free-axes-from-mean", case = "stays: the sum is rounded down"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 3]
  %1 = onnx.ReduceSum(%0) {axes = [0]} : f32[1, 3]
  %2 = onnx.Floor(%1) : f32[1, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "never-on-an-empty-tensor", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[_n0, _n1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[_n1, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 1, 1], value = 0.0} : f32[_n0 + 1, _n1 + 1]
// CHECK-NEXT:  %[[PAD_2:.*]] = onnx.Pad(%[[INPUT_2]]) {mode = "constant", pads = [0, 0, 1, 0], value = 0.0} : f32[_n1 + 1, 3]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[PAD]], %[[PAD_2]]) : f32[_n0 + 1, 3]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[MAT_MUL]]) {axis = 0, end = dim<_n0>, start = 0, step = 1} : f32[_n0, 3]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "never-on-an-empty-tensor", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[_n0, _n1]
  %1 = onnx.Input() {name = "w"} : f32[_n1, 3]
  %2 = onnx.MatMul(%0, %1) : f32[_n0, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "never-on-an-empty-tensor", case = "stays: a named size is 1 or more"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 3]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[INPUT_2]]) : f32[n, 3]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "never-on-an-empty-tensor", case = "stays: a named size is 1 or more"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 2]
  %1 = onnx.Input() {name = "w"} : f32[2, 3]
  %2 = onnx.MatMul(%0, %1) : f32[n, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "broadcast-along-the-channels", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, h, w, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[n, 1, 1, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 3, 1, 2]} : f32[n, 3, h, w]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [1, dim<3*n>, dim<h>, dim<w>]} : f32[1, 3*n, h, w]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, dim<3*n>, 1, 1]} : f32[1, 3*n, 1, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE]], %[[RESHAPE_2]]) : f32[1, 3*n, h, w]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[MUL]]) {shape = [dim<n>, 3, dim<h>, dim<w>]} : f32[n, 3, h, w]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[RESHAPE_3]]) {perm = [0, 2, 3, 1]} : f32[n, h, w, 3]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {rewrite = "broadcast-along-the-channels", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[n, h, w, 3]
  %1 = onnx.Input() {name = "w"} : f32[n, 1, 1, 3]
  %2 = onnx.Mul(%0, %1) : f32[n, h, w, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "broadcast-along-the-channels", case = "stays: all sizes are fixed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 1, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[INPUT_2]]) : f32[2, 4, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "broadcast-along-the-channels", case = "stays: all sizes are fixed"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3]
  %1 = onnx.Input() {name = "w"} : f32[2, 1, 3]
  %2 = onnx.Mul(%0, %1) : f32[2, 4, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "one-number-as-a-row", case = "fires: there is no fixed axis"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [dim<n>, 1, 1]} : f32[n, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [dim<n>, 1, 1]} : f32[n, 1, 1]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[RESHAPE]], %[[RESHAPE_2]]) {axis = 2} : f32[n, 1, 2]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[INPUT_2]]) {shape = [1, 1, 2]} : f32[1, 1, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CONCAT]], %[[EXPAND]]) : f32[n, 1, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[ADD]]) {axis = 2, end = 1, start = 0, step = 1} : f32[n, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[SLICE]]) {shape = [dim<n>, 1]} : f32[n, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "one-number-as-a-row", case = "fires: there is no fixed axis"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 1]
  %1 = onnx.Input() {name = "w"} : f32[1]
  %2 = onnx.Add(%0, %1) : f32[n, 1]
  onnx.Output(%2) {name = "y"}
}
