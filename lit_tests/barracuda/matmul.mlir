// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "matmul-with-a-spare-column", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, length, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[2, 9]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[batch, length, 9]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[MAT_MUL]]) {axis = 2, end = 8, start = 0, step = 1} : f32[batch, length, 8]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-with-a-spare-column", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[batch, length, 2]
  %w = onnx.Constant() {value = dense<f32[2, 8], [-7.0, -6.0, -5.0, -4.0, -3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]>} : f32[2, 8]
  %y = onnx.MatMul(%x, %w) : f32[batch, length, 8]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-with-a-spare-column", case = "stays: the columns fill no tile"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, length, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 3], [-2.0, -1.0, 0.0, 1.0, 2.0, 3.0]>} : f32[2, 3]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[batch, length, 3]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-with-a-spare-column", case = "stays: the columns fill no tile"} {
  %x = onnx.Input() {name = "x"} : f32[batch, length, 2]
  %w = onnx.Constant() {value = dense<f32[2, 3], [-2.0, -1.0, 0.0, 1.0, 2.0, 3.0]>} : f32[2, 3]
  %y = onnx.MatMul(%x, %w) : f32[batch, length, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-with-a-spare-column", case = "stays: rank 4 has another kernel"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[2, 8]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[1, 2, 4, 8]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-with-a-spare-column", case = "stays: rank 4 has another kernel"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 2]
  %w = onnx.Constant() {value = dense<f32[2, 8], [-7.0, -6.0, -5.0, -4.0, -3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]>} : f32[2, 8]
  %y = onnx.MatMul(%x, %w) : f32[1, 2, 4, 8]
  onnx.Output(%y) {name = "y"}
}
