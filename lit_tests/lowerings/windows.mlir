// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "window-on-one-row", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 6]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 4, 1, 6]} : f32[1, 4, 1, 6]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[RESHAPE]]) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [3, 3]} : f32[1, 4, 1, 2]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[MAX_POOL]]) {shape = [1, 4, 2]} : f32[1, 4, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "window-on-one-row", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 6]
  %1 = onnx.MaxPool(%0) {dilations = [1], kernel_shape = [1], pads = [0, 0], storage_order = 0, strides = [3]} : f32[1, 4, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "window-on-one-row", case = "stays: it is not one-dimensional"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[1, 1, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "window-on-one-row", case = "stays: it is not one-dimensional"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
  %1 = onnx.MaxPool(%0) {dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[1, 1, 2, 2]
  onnx.Output(%1) {name = "y"}
}
