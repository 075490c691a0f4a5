// RUN: onnxc-opt %s --split-input-file --target tf -p channels-last | filecheck %s

// CHECK-LABEL: pass = "channels-last", case = "fires: a Conv"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 3, 1]} : f32[1, 4, 4, 2]
// CHECK-NEXT:  %[[TO_CHANNELS_FIRST:.*]] = tf.ToChannelsFirst(%[[TRANSPOSE]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[TO_CHANNELS_FIRST]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TO_CHANNELS_LAST:.*]] = tf.ToChannelsLast(%[[CONV]]) : f32[1, 4, 4, 2]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[TO_CHANNELS_LAST]]) {perm = [0, 3, 1, 2]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {pass = "channels-last", case = "fires: a Conv"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %y = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "channels-last", case = "stays: no op on images"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pass = "channels-last", case = "stays: no op on images"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %y = onnx.Relu(%x) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}
