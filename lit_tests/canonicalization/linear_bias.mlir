// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "fold-bias-past-reshape", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 4], [0.2, 0.2, 0.2, 0.2]>} : f32[1, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [1.0e-05]>} : f32[1]
// CHECK-NEXT:  %[[GEMM:.*]] = onnx.Gemm(%[[INPUT]], %[[C]], %[[C_2]]) {alpha = 1.0, beta = 1.0, transA = 0, transB = 1} : f32[6, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[GEMM]]) {shape = [1, 2, 3, 1]} : f32[1, 2, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {rewrite = "fold-bias-past-reshape", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 4]
  %1 = onnx.Constant() {value = dense<f32[1, 4], [0.2, 0.2, 0.2, 0.2]>} : f32[1, 4]
  %2 = onnx.Constant() {value = dense<f32[1], [0.0]>} : f32[1]
  %3 = onnx.Gemm(%0, %1, %2) {alpha = 1.0, beta = 1.0, transA = 0, transB = 1} : f32[6, 1]
  %4 = onnx.Reshape(%3) {shape = [1, 2, 3, 1]} : f32[1, 2, 3, 1]
  %5 = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [1.0e-05]>} : f32[1, 1, 1, 1]
  %6 = onnx.Add(%4, %5) : f32[1, 2, 3, 1]
  onnx.Output(%6) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "fold-bias-past-reshape", case = "stays: the Reshape has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 4], [0.2, 0.2, 0.2, 0.2]>} : f32[1, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [0.0]>} : f32[1]
// CHECK-NEXT:  %[[GEMM:.*]] = onnx.Gemm(%[[INPUT]], %[[C]], %[[C_2]]) {alpha = 1.0, beta = 1.0, transA = 0, transB = 1} : f32[6, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[GEMM]]) {shape = [1, 2, 3, 1]} : f32[1, 2, 3, 1]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [1.0e-05]>} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[C_3]]) : f32[1, 2, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y1"}
builtin.module attributes {rewrite = "fold-bias-past-reshape", case = "stays: the Reshape has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 4]
  %1 = onnx.Constant() {value = dense<f32[1, 4], [0.2, 0.2, 0.2, 0.2]>} : f32[1, 4]
  %2 = onnx.Constant() {value = dense<f32[1], [0.0]>} : f32[1]
  %3 = onnx.Gemm(%0, %1, %2) {alpha = 1.0, beta = 1.0, transA = 0, transB = 1} : f32[6, 1]
  %4 = onnx.Reshape(%3) {shape = [1, 2, 3, 1]} : f32[1, 2, 3, 1]
  %5 = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [1.0e-05]>} : f32[1, 1, 1, 1]
  %6 = onnx.Add(%4, %5) : f32[1, 2, 3, 1]
  onnx.Output(%6) {name = "y0"}
  onnx.Output(%4) {name = "y1"}
}
