// RUN: onnxc-opt %s --split-input-file -p legalize-for-core,verify-legal | filecheck %s
// NOTE: update_lit_checks.py does not write these checks.

// CHECK-LABEL: case = "fires: Softmax becomes its formula, and the batch stays free"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"} : f32[batch, 10]
// CHECK:     %[[PEAK:.*]] = onnx.ReduceMax(%[[X]]) {axes = [1]}
// CHECK:     %[[SHIFTED:.*]] = onnx.Sub(%[[X]], %[[PEAK]])
// CHECK:     %[[WEIGHTS:.*]] = onnx.Exp(%[[SHIFTED]])
// CHECK:     %[[TOTAL:.*]] = onnx.ReduceSum(%[[WEIGHTS]]) {axes = [1]}
// CHECK:     %[[SHARES:.*]] = onnx.Div(%[[WEIGHTS]], %[[TOTAL]]) : f32[batch, 10]
// CHECK:     onnx.Output(%[[SHARES]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-core", case = "fires: Softmax becomes its formula, and the batch stays free"} {
  %x = onnx.Input() {name = "x"} : f32[batch, 10]
  %y = onnx.Softmax(%x) {axis = 1} : f32[batch, 10]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "fires: Gemm becomes a scaled MatMul"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"}
// CHECK:     %[[W:.*]] = onnx.Input() {name = "w"}
// CHECK:     %[[COLUMNS:.*]] = onnx.Transpose(%[[W]]) {perm = [1, 0]}
// CHECK:     %[[PRODUCT:.*]] = onnx.MatMul(%[[X]], %[[COLUMNS]])
// CHECK:     %[[ALPHA:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>}
// CHECK:     %[[SCALED:.*]] = onnx.Mul(%[[PRODUCT]], %[[ALPHA]])
// CHECK:     onnx.Output(%[[SCALED]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-core", case = "fires: Gemm becomes a scaled MatMul"} {
  %x = onnx.Input() {name = "x"} : f32[batch, 3]
  %w = onnx.Input() {name = "w"} : f32[4, 3]
  %y = onnx.Gemm(%x, %w) {alpha = 2.0, beta = 1.0, transA = 0, transB = 1} : f32[batch, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "stays: core ops keep their rank and element type"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"} : f64[3]
// CHECK:     %[[TANH:.*]] = onnx.Tanh(%[[X]]) : f64[3]
// CHECK:     onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-core", case = "stays: core ops keep their rank and element type"} {
  %x = onnx.Input() {name = "x"} : f64[3]
  %y = onnx.Tanh(%x) : f64[3]
  onnx.Output(%y) {name = "y"}
}
