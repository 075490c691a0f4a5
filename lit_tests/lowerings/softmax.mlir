// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "softmax-on-last-axis", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [1, 0]} : f32[6, 2]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[TRANSPOSE]]) {axis = 1} : f32[6, 2]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[SOFTMAX]]) {perm = [1, 0]} : f32[2, 6]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {rewrite = "softmax-on-last-axis", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6]
  %1 = onnx.Softmax(%0) {axis = 0} : f32[2, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "softmax-on-last-axis", case = "stays: the Softmax has axis = 1"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[INPUT]]) {axis = 1} : f32[2, 6]
// CHECK-NEXT:  onnx.Output(%[[SOFTMAX]]) {name = "y"}
builtin.module attributes {rewrite = "softmax-on-last-axis", case = "stays: the Softmax has axis = 1"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6]
  %1 = onnx.Softmax(%0) {axis = 1} : f32[2, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "softmax-from-exp", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[INPUT]]) {axes = [1]} : f32[3, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[REDUCE_MAX]]) : f32[3, 2]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[SUB]]) : f32[3, 2]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[EXP]]) {axes = [1]} : f32[3, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[EXP]], %[[REDUCE_SUM]]) : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "softmax-from-exp", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2]
  %1 = onnx.Softmax(%0) {axis = 1} : f32[3, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "log-softmax-from-exp", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[INPUT]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[REDUCE_MAX]]) : f32[2, 4]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[SUB]]) : f32[2, 4]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[EXP]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  %[[LOG:.*]] = onnx.Log(%[[REDUCE_SUM]]) : f32[2, 1]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[SUB]], %[[LOG]]) : f32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[SUB_2]]) {name = "y"}
builtin.module attributes {rewrite = "log-softmax-from-exp", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4]
  %1 = onnx.LogSoftmax(%0) {axis = 1} : f32[2, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "hardmax-from-argmax", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 4]
// CHECK-NEXT:  %[[ARG_MAX:.*]] = onnx.ArgMax(%[[INPUT]]) {axis = 1, select_last_index = 0} : i64[4, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[1, 4], [0, 1, 2, 3]>} : i64[1, 4]
// CHECK-NEXT:  %[[EQUAL:.*]] = onnx.Equal(%[[ARG_MAX]], %[[C]]) : bool[4, 4]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[EQUAL]]) {to = element<f32>} : f32[4, 4]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "hardmax-from-argmax", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 4]
  %1 = onnx.Hardmax(%0) {axis = 1} : f32[4, 4]
  onnx.Output(%1) {name = "y"}
}
