// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "keep-factor-from-shared-layer", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2], [0.5, -1.0, 0.25, 2.0]>} : f32[2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.7]>} : f32[]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[2, 2]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[MAT_MUL]], %[[MAT_MUL]]) : f32[2, 2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[MAX]], %[[C_2]]) : f32[2, 2]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[MUL]]) : f32[2, 2]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[MAT_MUL]], %[[SIGMOID]]) : f32[2, 2]
// CHECK-NEXT:  onnx.Output(%[[MUL_2]]) {name = "y"}
builtin.module attributes {rewrite = "keep-factor-from-shared-layer", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2]
  %1 = onnx.Constant() {value = dense<f32[2, 2], [0.5, -1.0, 0.25, 2.0]>} : f32[2, 2]
  %2 = onnx.Constant() {value = dense<f32[], [1.7]>} : f32[]
  %3 = onnx.MatMul(%0, %1) : f32[2, 2]
  %4 = onnx.Mul(%3, %2) : f32[2, 2]
  %5 = onnx.Sigmoid(%4) : f32[2, 2]
  %6 = onnx.Mul(%3, %5) : f32[2, 2]
  onnx.Output(%6) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "keep-factor-from-shared-layer", case = "stays: the layer has one reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2], [0.5, -1.0, 0.25, 2.0]>} : f32[2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.7]>} : f32[]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[2, 2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[MAT_MUL]], %[[C_2]]) : f32[2, 2]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[MUL]]) : f32[2, 2]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[INPUT]], %[[SIGMOID]]) : f32[2, 2]
// CHECK-NEXT:  onnx.Output(%[[MUL_2]]) {name = "y"}
builtin.module attributes {rewrite = "keep-factor-from-shared-layer", case = "stays: the layer has one reader"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2]
  %1 = onnx.Constant() {value = dense<f32[2, 2], [0.5, -1.0, 0.25, 2.0]>} : f32[2, 2]
  %2 = onnx.Constant() {value = dense<f32[], [1.7]>} : f32[]
  %3 = onnx.MatMul(%0, %1) : f32[2, 2]
  %4 = onnx.Mul(%3, %2) : f32[2, 2]
  %5 = onnx.Sigmoid(%4) : f32[2, 2]
  %6 = onnx.Mul(%0, %5) : f32[2, 2]
  onnx.Output(%6) {name = "y"}
}
