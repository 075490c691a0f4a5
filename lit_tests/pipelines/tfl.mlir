// RUN: onnxc-opt %s --split-input-file -p legalize-for-tfl,verify-legal | filecheck %s
// NOTE: update_lit_checks.py does not write these checks.

// CHECK-LABEL: case = "fires: two pools stay channels last between them"
// CHECK:       onnx.Transpose({{.*}}) {perm = [0, 2, 3, 1]}
// CHECK-NOT:   onnx.Transpose
// CHECK:       onnx.AveragePool
// CHECK:       onnx.Transpose({{.*}}) {perm = [0, 3, 1, 2]}
// CHECK-NEXT:  onnx.Output
builtin.module attributes {pipeline = "legalize-for-tfl", case = "fires: two pools stay channels last between them"} {
  %x = onnx.Input() {name = "x:0"} : f32[batch, 2, 8, 8]
  %a = onnx.MaxPool(%x) {dilations = [1, 1], kernel_shape = [2, 2], pads = [0, 0, 0, 0], storage_order = 0, strides = [2, 2]} : f32[batch, 2, 4, 4]
  %b = onnx.Tanh(%a) : f32[batch, 2, 4, 4]
  %y = onnx.AveragePool(%b) {count_include_pad = 0, dilations = [1, 1], kernel_shape = [2, 2], pads = [0, 0, 0, 0], strides = [2, 2]} : f32[batch, 2, 2, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "stays: Gelu is a builtin op, and any name will do"
// CHECK-NEXT:  onnx.Input() {name = "x:0"}
// CHECK-NEXT:  onnx.Gelu
// CHECK-NEXT:  onnx.Output
builtin.module attributes {pipeline = "legalize-for-tfl", case = "stays: Gelu is a builtin op, and any name will do"} {
  %x = onnx.Input() {name = "x:0"} : f32[batch, 4]
  %y = onnx.Gelu(%x) {approximate = "none"} : f32[batch, 4]
  onnx.Output(%y) {name = "y"}
}
