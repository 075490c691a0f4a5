// RUN: onnxc-opt %s --split-input-file -p 'round-weights{least=4}' | filecheck %s

// CHECK-LABEL: pass = "round-weights", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2], [0.0999{{[0-9]*}}, 2.0, -0.7001{{[0-9]*}}, 1.5]>} : f32[2, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {pass = "round-weights", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2]
  %1 = onnx.Constant() {value = dense<f32[2, 2], [0.1, 2.0, -0.7, 1.5]>} : f32[2, 2]
  %2 = onnx.MatMul(%0, %1) : f32[3, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "round-weights", case = "stays: whole numbers may be places"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2], [4099.0, 1.0, 2.0, 3.0]>} : f32[2, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {pass = "round-weights", case = "stays: whole numbers may be places"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2]
  %1 = onnx.Constant() {value = dense<f32[2, 2], [4099.0, 1.0, 2.0, 3.0]>} : f32[2, 2]
  %2 = onnx.MatMul(%0, %1) : f32[3, 2]
  onnx.Output(%2) {name = "y"}
}
