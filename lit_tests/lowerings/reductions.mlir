// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "reduce-nothing", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[INPUT]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-nothing", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 2, 2]
  %1 = onnx.ReduceSum(%0) {axes = [0]} : f32[1, 3, 2, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-nothing", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [3]} : f32[1, 1, 2, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-nothing", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
  %1 = onnx.ReduceSum(%0) {axes = [3]} : f32[1, 1, 2, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-as-float32", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[RETYPE]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[REDUCE_SUM]]) {to = element<i64>} : i64[2, 1]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-as-float32", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : i64[2, 3]
  %1 = onnx.ReduceSum(%0) {axes = [1]} : i64[2, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-as-float32", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [3]} : f32[1, 1, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-as-float32", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
  %1 = onnx.ReduceSum(%0) {axes = [3]} : f32[1, 1, 1, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-as-global-pool", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 4, 2]
// CHECK-NEXT:  %[[GLOBAL_AVERAGE_POOL:.*]] = onnx.GlobalAveragePool(%[[INPUT]]) : f32[3, 2, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[GLOBAL_AVERAGE_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-as-global-pool", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 4, 2]
  %1 = onnx.ReduceMean(%0) {axes = [2, 3]} : f32[3, 2, 1, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-as-global-pool", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[INPUT]]) {axes = [1]} : f32[1, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MEAN]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-as-global-pool", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6]
  %1 = onnx.ReduceMean(%0) {axes = [1]} : f32[1, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-merged-axes", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 8, 2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 16, 3]} : f32[1, 16, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[RESHAPE]]) {axes = [1]} : f32[1, 1, 3]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[REDUCE_SUM]]) {shape = [1, 1, 1, 3]} : f32[1, 1, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-merged-axes", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 2, 3]
  %1 = onnx.ReduceSum(%0) {axes = [1, 2]} : f32[1, 1, 1, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-merged-axes", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [3]} : f32[1, 1, 2, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-merged-axes", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
  %1 = onnx.ReduceSum(%0) {axes = [3]} : f32[1, 1, 2, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-by-matmul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 2]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 1]} : f32[3, 2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 1], [1.0, 1.0]>} : f32[2, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[TRANSPOSE]], %[[C]]) : f32[3, 2, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [3, 1, 2]} : f32[3, 1, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-by-matmul", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 2]
  %1 = onnx.ReduceSum(%0) {axes = [1]} : f32[3, 1, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-by-matmul", case = "stays: it is not on floats"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [1]} : i64[2, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-by-matmul", case = "stays: it is not on floats"} {
  %0 = onnx.Input() {name = "x"} : i64[2, 3]
  %1 = onnx.ReduceSum(%0) {axes = [1]} : i64[2, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-by-conv", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 8]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 3, 1, 16]} : f32[1, 3, 1, 16]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 3, 1, 1], [1.0, 1.0, 1.0]>} : f32[1, 3, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[RESHAPE]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 1, 16]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[CONV]], %[[C_2]]) : f32[1, 1, 1, 16]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[DIV]]) {shape = [1, 2, 8]} : f32[1, 2, 8]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-by-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 8]
  %1 = onnx.ReduceMean(%0) {axes = [0]} : f32[1, 2, 8]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-by-conv", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, n]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[INPUT]]) {axes = [0]} : f32[1, 2, n]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MEAN]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-by-conv", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, n]
  %1 = onnx.ReduceMean(%0) {axes = [0]} : f32[1, 2, n]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-max-by-pool", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 3, 2, 2]} : f32[1, 3, 2, 2]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[RESHAPE]]) {dilations = [1, 1], kernel_shape = [2, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[1, 3, 1, 2]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[MAX_POOL]]) {shape = [3, 1, 2]} : f32[3, 1, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-max-by-pool", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 2]
  %1 = onnx.ReduceMax(%0) {axes = [1]} : f32[3, 1, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-max-by-pool", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, n, 2]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[INPUT]]) {axes = [1]} : f32[3, 1, 2]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MAX]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-max-by-pool", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[3, n, 2]
  %1 = onnx.ReduceMax(%0) {axes = [1]} : f32[3, 1, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-axis-by-axis", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 5]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[INPUT]]) {axes = [3]} : f32[2, 4, 3, 1]
// CHECK-NEXT:  %[[REDUCE_MEAN_2:.*]] = onnx.ReduceMean(%[[REDUCE_MEAN]]) {axes = [2]} : f32[2, 4, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MEAN_2]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-axis-by-axis", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 5]
  %1 = onnx.ReduceMean(%0) {axes = [2, 3]} : f32[2, 4, 1, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-axis-by-axis", case = "stays: it is not over several axes of floats"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 1, 1]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[INPUT]]) {axes = [0]} : f32[1, 4, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MEAN]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-axis-by-axis", case = "stays: it is not over several axes of floats"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 1, 1]
  %1 = onnx.ReduceMean(%0) {axes = [0]} : f32[1, 4, 1, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-mean-from-sum", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 4]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [2]} : f32[2, 3, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[REDUCE_SUM]], %[[C]]) : f32[2, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-mean-from-sum", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4]
  %1 = onnx.ReduceMean(%0) {axes = [2]} : f32[2, 3, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-min-from-max", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 2]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[3, 2, 2]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[NEG]]) {axes = [1]} : f32[3, 1, 2]
// CHECK-NEXT:  %[[NEG_2:.*]] = onnx.Neg(%[[REDUCE_MAX]]) : f32[3, 1, 2]
// CHECK-NEXT:  onnx.Output(%[[NEG_2]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-min-from-max", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 2]
  %1 = onnx.ReduceMin(%0) {axes = [1]} : f32[3, 1, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-min-from-max", case = "stays: it is unsigned"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[3, 2, 2]
// CHECK-NEXT:  %[[REDUCE_MIN:.*]] = onnx.ReduceMin(%[[INPUT]]) {axes = [1]} : u8[3, 1, 2]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MIN]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-min-from-max", case = "stays: it is unsigned"} {
  %0 = onnx.Input() {name = "x"} : u8[3, 2, 2]
  %1 = onnx.ReduceMin(%0) {axes = [1]} : u8[3, 1, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-by-halving", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 4, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 1, start = 0, step = 1} : f32[6, 4, 1]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 2, start = 1, step = 1} : f32[6, 4, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[SLICE]], %[[SLICE_2]]) : f32[6, 4, 1]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-by-halving", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 4, 2]
  %1 = onnx.ReduceSum(%0) {axes = [2]} : f32[6, 4, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-by-halving", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 4, n]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [2]} : f32[6, 4, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-by-halving", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 4, n]
  %1 = onnx.ReduceSum(%0) {axes = [2]} : f32[6, 4, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-from-sum", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[INPUT]]) : f32[3, 2]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[MUL]]) {axes = [1]} : f32[3, 1]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[REDUCE_SUM]]) : f32[3, 1]
// CHECK-NEXT:  onnx.Output(%[[SQRT]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-from-sum", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2]
  %1 = onnx.ReduceL2(%0) {axes = [1]} : f32[3, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-log-sum-exp-shifted", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 3]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[INPUT]]) {axes = [0]} : f32[1, 3]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[REDUCE_MAX]]) {max = 3.0e+38, min = -3.0e+38} : f32[1, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[CLIP]]) : f32[3, 3]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[SUB]]) : f32[3, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[EXP]]) {axes = [0]} : f32[1, 3]
// CHECK-NEXT:  %[[LOG:.*]] = onnx.Log(%[[REDUCE_SUM]]) : f32[1, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[LOG]], %[[CLIP]]) : f32[1, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-log-sum-exp-shifted", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 3]
  %1 = onnx.ReduceLogSumExp(%0) {axes = [0]} : f32[1, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-log-sum-exp-shifted", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[3, 3]
// CHECK-NEXT:  %[[REDUCED:.*]] = onnx.ReduceLogSumExp(%[[INPUT]]) {axes = [0]} : i32[1, 3]
// CHECK-NEXT:  onnx.Output(%[[REDUCED]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-log-sum-exp-shifted", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : i32[3, 3]
  %1 = onnx.ReduceLogSumExp(%0) {axes = [0]} : i32[1, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "running-total-by-doubling", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 2, start = 1, step = 1} : f32[4, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE]]) {mode = "constant", pads = [0, 0, 0, 1], value = 0} : f32[4, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[PAD]]) : f32[4, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "running-total-by-doubling", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 2]
  %1 = onnx.CumSum(%0) {axis = 1, exclusive = 0, reverse = 1} : f32[4, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "running-total-by-doubling", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, n]
// CHECK-NEXT:  %[[CUM_SUM:.*]] = onnx.CumSum(%[[INPUT]]) {axis = 1, exclusive = 0, reverse = 1} : f32[4, n]
// CHECK-NEXT:  onnx.Output(%[[CUM_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "running-total-by-doubling", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[4, n]
  %1 = onnx.CumSum(%0) {axis = 1, exclusive = 0, reverse = 1} : f32[4, n]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "arg-min-from-arg-max", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 8, 1]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[1, 8, 1]
// CHECK-NEXT:  %[[ARG_MAX:.*]] = onnx.ArgMax(%[[NEG]]) {axis = 0, select_last_index = 1} : i64[1, 8, 1]
// CHECK-NEXT:  onnx.Output(%[[ARG_MAX]]) {name = "y"}
builtin.module attributes {rewrite = "arg-min-from-arg-max", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 1]
  %1 = onnx.ArgMin(%0) {axis = 0, select_last_index = 1} : i64[1, 8, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "arg-max-from-max", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[INPUT]]) {axes = [2]} : f32[3, 4, 1]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT]], %[[REDUCE_MAX]]) : bool[3, 4, 5]
// CHECK-NEXT:  %[[NOT:.*]] = onnx.Not(%[[LESS]]) : bool[3, 4, 5]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[NOT]]) {to = element<f32>} : f32[3, 4, 5]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 1, 5], [4.0, 3.0, 2.0, 1.0, 0.0]>} : f32[1, 1, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RETYPE]], %[[C_2]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[REDUCE_MAX_2:.*]] = onnx.ReduceMax(%[[MUL]]) {axes = [2]} : f32[3, 4, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[C]], %[[REDUCE_MAX_2]]) : f32[3, 4, 1]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[SUB]]) : f32[3, 4, 1]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[RELU]]) {to = element<i64>} : i64[3, 4, 1]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "arg-max-from-max", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.ArgMax(%0) {axis = 2, select_last_index = 0} : i64[3, 4, 1]
  onnx.Output(%1) {name = "y"}
}
