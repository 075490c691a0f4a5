// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "det-by-elimination", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [3, 1, 4]} : f32[3, 1, 4]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 2, end = 1, start = 0, step = 1} : f32[3, 1, 1]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 2, end = 2, start = 1, step = 1} : f32[3, 1, 1]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 2, end = 3, start = 2, step = 1} : f32[3, 1, 1]
// CHECK-NEXT:  %[[SLICE_4:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 2, end = 4, start = 3, step = 1} : f32[3, 1, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SLICE]], %[[SLICE_4]]) : f32[3, 1, 1]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[SLICE_2]], %[[SLICE_3]]) : f32[3, 1, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[MUL]], %[[MUL_2]]) : f32[3, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[SUB]]) {shape = [3]} : f32[3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "det-by-elimination", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 2]
  %1 = onnx.Det(%0) : f32[3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "det-by-elimination", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, n]
// CHECK-NEXT:  %[[DET:.*]] = onnx.Det(%[[INPUT]]) : f32[3]
// CHECK-NEXT:  onnx.Output(%[[DET]]) {name = "y"}
builtin.module attributes {rewrite = "det-by-elimination", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, n]
  %1 = onnx.Det(%0) : f32[3]
  onnx.Output(%1) {name = "y"}
}
