// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "conv-on-longer-rows", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 5, 7]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 1, 3, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 10], value = 0.0} : f32[1, 2, 5, 17]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[PAD]], %[[INPUT_2]]) {dilations = [1, 1], group = 2, pads = [1, 1, 1, 1], strides = [2, 2]} : f32[1, 2, 3, 9]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[CONV]]) {axis = 3, end = 4, start = 0, step = 1} : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "conv-on-longer-rows", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 5, 7]
  %1 = onnx.Input() {name = "w"} : f32[2, 1, 3, 3]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 2, pads = [1, 1, 1, 1], strides = [2, 2]} : f32[1, 2, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-on-longer-rows", case = "stays: rows of 11"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 5, 11]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 1, 3, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[INPUT_2]]) {dilations = [1, 1], group = 2, pads = [1, 1, 1, 1], strides = [2, 2]} : f32[1, 2, 3, 6]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-on-longer-rows", case = "stays: rows of 11"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 5, 11]
  %1 = onnx.Input() {name = "w"} : f32[2, 1, 3, 3]
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 2, pads = [1, 1, 1, 1], strides = [2, 2]} : f32[1, 2, 3, 6]
  onnx.Output(%2) {name = "y"}
}
