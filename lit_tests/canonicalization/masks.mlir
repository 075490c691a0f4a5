// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "masked-assignment-as-where", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 3, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "mask"} : bool[4, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [2.0, 3.0]>} : f32[2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[4, 3, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [4, 3, 1]} : bool[4, 3, 1]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[RESHAPE]], %[[MUL]], %[[INPUT]]) : f32[4, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[WHERE]]) {name = "y"}
builtin.module attributes {rewrite = "masked-assignment-as-where", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 3, 2]
  %1 = onnx.Input() {name = "mask"} : bool[4, 3]
  %2 = onnx.Constant() {value = dense<f32[2], [2, 3]>} : f32[2]
  %3 = onnx.NonZero(%1) : i64[2, n]
  %4 = onnx.Transpose(%3) {perm = [1, 0]} : i64[n, 2]
  %5 = onnx.GatherND(%0, %4) {batch_dims = 0} : f32[n, 2]
  %6 = onnx.Mul(%5, %2) : f32[n, 2]
  %7 = onnx.ScatterND(%0, %4, %6) {reduction = "none"} : f32[4, 3, 2]
  onnx.Output(%7) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "masked-assignment-as-where", case = "stays: the selected rows are mixed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 3, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "mask"} : bool[4, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [2.0, 3.0]>} : f32[2]
// CHECK-NEXT:  %[[NON_ZERO:.*]] = onnx.NonZero(%[[INPUT_2]]) : i64[2, n]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[NON_ZERO]]) {perm = [1, 0]} : i64[n, 2]
// CHECK-NEXT:  %[[GATHER_ND:.*]] = onnx.GatherND(%[[INPUT]], %[[TRANSPOSE]]) {batch_dims = 0} : f32[n, 2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[GATHER_ND]], %[[C]]) : f32[n, 2]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[MUL]]) {axis = 0} : f32[n, 2]
// CHECK-NEXT:  %[[SCATTER_ND:.*]] = onnx.ScatterND(%[[INPUT]], %[[TRANSPOSE]], %[[SOFTMAX]]) {reduction = "none"} : f32[4, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[SCATTER_ND]]) {name = "y"}
builtin.module attributes {rewrite = "masked-assignment-as-where", case = "stays: the selected rows are mixed"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 3, 2]
  %1 = onnx.Input() {name = "mask"} : bool[4, 3]
  %2 = onnx.Constant() {value = dense<f32[2], [2, 3]>} : f32[2]
  %3 = onnx.NonZero(%1) : i64[2, n]
  %4 = onnx.Transpose(%3) {perm = [1, 0]} : i64[n, 2]
  %5 = onnx.GatherND(%0, %4) {batch_dims = 0} : f32[n, 2]
  %scaled = onnx.Mul(%5, %2) : f32[n, 2]
  %6 = onnx.Softmax(%scaled) {axis = 0} : f32[n, 2]
  %7 = onnx.ScatterND(%0, %4, %6) {reduction = "none"} : f32[4, 3, 2]
  onnx.Output(%7) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "masked-assignment-as-where", case = "stays: a place left out may hold a zero"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[4, 3, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "mask"} : bool[4, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i32[2], [2, 3]>} : i32[2]
// CHECK-NEXT:  %[[NON_ZERO:.*]] = onnx.NonZero(%[[INPUT_2]]) : i64[2, n]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[NON_ZERO]]) {perm = [1, 0]} : i64[n, 2]
// CHECK-NEXT:  %[[GATHER_ND:.*]] = onnx.GatherND(%[[INPUT]], %[[TRANSPOSE]]) {batch_dims = 0} : i32[n, 2]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[C]], %[[GATHER_ND]]) : i32[n, 2]
// CHECK-NEXT:  %[[SCATTER_ND:.*]] = onnx.ScatterND(%[[INPUT]], %[[TRANSPOSE]], %[[DIV]]) {reduction = "none"} : i32[4, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[SCATTER_ND]]) {name = "y"}
builtin.module attributes {rewrite = "masked-assignment-as-where", case = "stays: a place left out may hold a zero"} {
  %0 = onnx.Input() {name = "x"} : i32[4, 3, 2]
  %1 = onnx.Input() {name = "mask"} : bool[4, 3]
  %2 = onnx.Constant() {value = dense<i32[2], [2, 3]>} : i32[2]
  %3 = onnx.NonZero(%1) : i64[2, n]
  %4 = onnx.Transpose(%3) {perm = [1, 0]} : i64[n, 2]
  %5 = onnx.GatherND(%0, %4) {batch_dims = 0} : i32[n, 2]
  %6 = onnx.Div(%2, %5) : i32[n, 2]
  %7 = onnx.ScatterND(%0, %4, %6) {reduction = "none"} : i32[4, 3, 2]
  onnx.Output(%7) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "masked-reduction-in-place", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "m"} : bool[5]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [5, 1]} : bool[5, 1]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT]]) : f32[5, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[RESHAPE]], %[[EXP]], %[[C]]) : f32[5, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[WHERE]]) {axes = [0]} : f32[1, 3]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "masked-reduction-in-place", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[5, 3]
  %1 = onnx.Input() {name = "m"} : bool[5]
  %2 = onnx.NonZero(%1) : i64[1, _n0]
  %3 = onnx.Transpose(%2) {perm = [1, 0]} : i64[_n0, 1]
  %4 = onnx.GatherND(%0, %3) {batch_dims = 0} : f32[_n0, 3]
  %5 = onnx.Exp(%4) : f32[_n0, 3]
  %6 = onnx.ReduceSum(%5) {axes = [0]} : f32[1, 3]
  onnx.Output(%6) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "masked-reduction-in-place", case = "stays: the rows are mixed first"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "m"} : bool[5]
// CHECK-NEXT:  %[[NON_ZERO:.*]] = onnx.NonZero(%[[INPUT_2]]) : i64[1, _n0]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[NON_ZERO]]) {perm = [1, 0]} : i64[_n0, 1]
// CHECK-NEXT:  %[[GATHER_ND:.*]] = onnx.GatherND(%[[INPUT]], %[[TRANSPOSE]]) {batch_dims = 0} : f32[_n0, 3]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[GATHER_ND]]) {axis = 0} : f32[_n0, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[SOFTMAX]]) {axes = [0]} : f32[1, 3]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "masked-reduction-in-place", case = "stays: the rows are mixed first"} {
  %0 = onnx.Input() {name = "x"} : f32[5, 3]
  %1 = onnx.Input() {name = "m"} : bool[5]
  %2 = onnx.NonZero(%1) : i64[1, _n0]
  %3 = onnx.Transpose(%2) {perm = [1, 0]} : i64[_n0, 1]
  %4 = onnx.GatherND(%0, %3) {batch_dims = 0} : f32[_n0, 3]
  %5 = onnx.Softmax(%4) {axis = 0} : f32[_n0, 3]
  %6 = onnx.ReduceSum(%5) {axes = [0]} : f32[1, 3]
  onnx.Output(%6) {name = "y"}
}
