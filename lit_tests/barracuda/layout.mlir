// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "layout-change-as-two-swaps", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 2, 5]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 1, 3]} : f32[1, 2, 3, 5]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[TRANSPOSE]]) {perm = [0, 1, 3, 2]} : f32[1, 2, 5, 3]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {rewrite = "layout-change-as-two-swaps", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 2, 5]
  %1 = onnx.Transpose(%0) {perm = [0, 2, 3, 1]} : f32[1, 2, 5, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "layout-change-as-two-swaps", case = "stays: the Transpose has perm = [1, 3, 2, 0]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 2, 5]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [1, 3, 2, 0]} : f32[3, 5, 2, 1]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "layout-change-as-two-swaps", case = "stays: the Transpose has perm = [1, 3, 2, 0]"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 2, 5]
  %1 = onnx.Transpose(%0) {perm = [1, 3, 2, 0]} : f32[3, 5, 2, 1]
  onnx.Output(%1) {name = "y"}
}
