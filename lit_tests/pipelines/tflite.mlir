// RUN: onnxc-opt %s --split-input-file -p legalize-for-tflite,verify-legal | filecheck %s
// NOTE: update_lit_checks.py does not write these checks.

// CHECK-LABEL: case = "fires: no builtin op is Cosh, and the batch stays free"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"} : f32[batch, 4]
// CHECK:     %[[GROWING:.*]] = onnx.Exp(%[[X]])
// CHECK:     %[[NEGATED:.*]] = onnx.Neg(%[[X]])
// CHECK:     %[[FADING:.*]] = onnx.Exp(%[[NEGATED]])
// CHECK:     %[[SUM:.*]] = onnx.Add(%[[GROWING]], %[[FADING]])
// CHECK:     %[[HALF:.*]] = onnx.Mul(%[[SUM]], %{{.*}}) : f32[batch, 4]
// CHECK:     onnx.Output(%[[HALF]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-tflite", case = "fires: no builtin op is Cosh, and the batch stays free"} {
  %x = onnx.Input() {name = "x"} : f32[batch, 4]
  %y = onnx.Cosh(%x) : f32[batch, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "fires: the name of an input must be a keyword argument"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x_0"}
// CHECK:     %[[RELU:.*]] = onnx.Relu(%[[X]])
// CHECK:     onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-tflite", case = "fires: the name of an input must be a keyword argument"} {
  %x = onnx.Input() {name = "x:0"} : f32[4]
  %y = onnx.Relu(%x) : f32[4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "fires: a constant that widens an operand is kept out of the weights"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"} : f32[3, 1]
// CHECK:     %[[WIDE:.*]] = onnx.Mul(%[[X]], %{{.*}}) : f32[3, 2]
// CHECK:     %[[FENCED:.*]] = onnx.Max(%[[WIDE]], %[[WIDE]])
// CHECK:     %[[PRODUCT:.*]] = onnx.MatMul(%[[FENCED]],
// CHECK:     onnx.Output(%[[PRODUCT]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-tflite", case = "fires: a constant that widens an operand is kept out of the weights"} {
  %x = onnx.Input() {name = "x"} : f32[3, 1]
  %c = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
  %a = onnx.Mul(%x, %c) : f32[3, 2]
  %w = onnx.Constant() {value = dense<f32[2, 2], [1.0, 2.0, 3.0, 4.0]>} : f32[2, 2]
  %y = onnx.MatMul(%a, %w) : f32[3, 2]
  onnx.Output(%y) {name = "y"}
}
