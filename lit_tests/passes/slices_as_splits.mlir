// RUN: onnxc-opt %s --split-input-file --target tf -p slices-as-splits | filecheck %s

// CHECK-LABEL: pass = "slices-as-splits", case = "fires: two halves"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6]
// CHECK-NEXT:  %[[SPLIT:.*]], %[[SPLIT_2:.*]] = tf.Split(%[[INPUT]]) {axis = 1, parts = 2} : f32[2, 3], f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[SPLIT]]) {name = "a"}
// CHECK-NEXT:  onnx.Output(%[[SPLIT_2]]) {name = "b"}
builtin.module attributes {pass = "slices-as-splits", case = "fires: two halves"} {
  %x = onnx.Input() {name = "x"} : f32[2, 6]
  %a = onnx.Slice(%x) {axis = 1, end = 3, start = 0, step = 1} : f32[2, 3]
  %b = onnx.Slice(%x) {axis = 1, end = 6, start = 3, step = 1} : f32[2, 3]
  onnx.Output(%a) {name = "a"}
  onnx.Output(%b) {name = "b"}
}

// -----

// CHECK-LABEL: pass = "slices-as-splits", case = "stays: parts that overlap"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 4, start = 0, step = 1} : f32[2, 4]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 6, start = 2, step = 1} : f32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "a"}
// CHECK-NEXT:  onnx.Output(%[[SLICE_2]]) {name = "b"}
builtin.module attributes {pass = "slices-as-splits", case = "stays: parts that overlap"} {
  %x = onnx.Input() {name = "x"} : f32[2, 6]
  %a = onnx.Slice(%x) {axis = 1, end = 4, start = 0, step = 1} : f32[2, 4]
  %b = onnx.Slice(%x) {axis = 1, end = 6, start = 2, step = 1} : f32[2, 4]
  onnx.Output(%a) {name = "a"}
  onnx.Output(%b) {name = "b"}
}
