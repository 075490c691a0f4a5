// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "einsum-by-matmul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 5, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT_2]]) {perm = [0, 2, 1]} : f32[2, 4, 5]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[TRANSPOSE]]) : f32[2, 3, 5]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "einsum-by-matmul", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4]
  %1 = onnx.Input() {name = "w"} : f32[2, 5, 4]
  %2 = onnx.Einsum(%0, %1) {equation = "bik,bjk->bij"} : f32[2, 3, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "einsum-by-matmul", case = "stays: it takes the diagonal of a free size"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, n]
// CHECK-NEXT:  %[[EINSUM:.*]] = onnx.Einsum(%[[INPUT]]) {equation = "ii->i"} : f32[n]
// CHECK-NEXT:  onnx.Output(%[[EINSUM]]) {name = "y"}
builtin.module attributes {rewrite = "einsum-by-matmul", case = "stays: it takes the diagonal of a free size"} {
  %0 = onnx.Input() {name = "x"} : f32[n, n]
  %1 = onnx.Einsum(%0) {equation = "ii->i"} : f32[n]
  onnx.Output(%1) {name = "y"}
}
