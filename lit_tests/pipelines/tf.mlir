// RUN: onnxc-opt %s --split-input-file -p legalize-for-tf,verify-legal | filecheck %s
// NOTE: update_lit_checks.py does not write these checks.

// CHECK-LABEL: case = "fires: no Transpose is left between layers"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"}
// CHECK:     %[[IMAGE:.*]] = onnx.Transpose(%[[X]]) {perm = [0, 2, 3, 1]}
// CHECK:     %[[FED:.*]] = tf.ToChannelsFirst(%[[IMAGE]])
// CHECK:     %[[FIRST:.*]] = onnx.Conv(%[[FED]],
// CHECK:     %[[FEATURES:.*]] = tf.ToChannelsLast(%[[FIRST]])
// CHECK:     %[[RELU:.*]] = onnx.Relu(%[[FEATURES]])
// CHECK:     %[[FED_AGAIN:.*]] = tf.ToChannelsFirst(%[[RELU]])
// CHECK:     %[[SECOND:.*]] = onnx.Conv(%[[FED_AGAIN]],
// CHECK:     %[[LAST:.*]] = tf.ToChannelsLast(%[[SECOND]])
// CHECK:     %[[BACK:.*]] = onnx.Transpose(%[[LAST]]) {perm = [0, 3, 1, 2]}
// CHECK:     onnx.Output(%[[BACK]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-tf", case = "fires: no Transpose is left between layers"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %a = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  %r = onnx.Relu(%a) : f32[1, 2, 4, 4]
  %y = onnx.Conv(%r, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "fires: onnx-tf has no Mish"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"}
// CHECK:     %[[SOFT:.*]] = onnx.Softplus(%[[X]])
// CHECK:     %[[GATE:.*]] = onnx.Tanh(%[[SOFT]])
// CHECK:     %[[GATED:.*]] = onnx.Mul(%[[X]], %[[GATE]])
// CHECK:     onnx.Output(%[[GATED]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-tf", case = "fires: onnx-tf has no Mish"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %y = onnx.Mish(%x) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "fires: two halves become one Split"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"}
// CHECK:     %[[LEFT:.*]], %[[RIGHT:.*]] = tf.Split(%[[X]]) {axis = 1, parts = 2}
// CHECK:     %[[PRODUCT:.*]] = onnx.Mul(%[[LEFT]], %[[RIGHT]])
// CHECK:     onnx.Output(%[[PRODUCT]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-tf", case = "fires: two halves become one Split"} {
  %x = onnx.Input() {name = "x"} : f32[2, 4]
  %a = onnx.Slice(%x) {axis = 1, end = 2, start = 0, step = 1} : f32[2, 2]
  %b = onnx.Slice(%x) {axis = 1, end = 4, start = 2, step = 1} : f32[2, 2]
  %y = onnx.Mul(%a, %b) : f32[2, 2]
  onnx.Output(%y) {name = "y"}
}
