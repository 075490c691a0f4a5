// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "boxes-by-their-corners", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "boxes"} : f32[1, 30, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "scores"} : f32[1, 2, 30]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[1], [30]>} : i64[1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [0.01]>} : f32[1]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 2, start = 0, step = 1} : f32[1, 30, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 4, start = 2, step = 1} : f32[1, 30, 2]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[SLICE_2]]) : f32[1, 30, 2]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RELU]], %[[C_3]]) : f32[1, 30, 2]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[SLICE]], %[[MUL]]) : f32[1, 30, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[SLICE]], %[[MUL]]) : f32[1, 30, 2]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SUB]], %[[ADD]]) {axis = 2} : f32[1, 30, 4]
// CHECK-NEXT:  %[[NON_MAX_SUPPRESSION:.*]] = onnx.NonMaxSuppression(%[[CONCAT]], %[[INPUT_2]], %[[C]], %[[C_2]]) {center_point_box = 0} : i64[_n0, 3]
// CHECK-NEXT:  onnx.Output(%[[NON_MAX_SUPPRESSION]]) {name = "y"}
builtin.module attributes {rewrite = "boxes-by-their-corners", case = "fires"} {
  %0 = onnx.Input() {name = "boxes"} : f32[1, 30, 4]
  %1 = onnx.Input() {name = "scores"} : f32[1, 2, 30]
  %2 = onnx.Constant() {value = dense<i64[1], [30]>} : i64[1]
  %3 = onnx.Constant() {value = dense<f32[1], [0.01]>} : f32[1]
  %4 = onnx.NonMaxSuppression(%0, %1, %2, %3) {center_point_box = 1} : i64[_n0, 3]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "boxes-by-their-corners", case = "stays: they have their corners"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "boxes"} : f32[1, 30, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "scores"} : f32[1, 2, 30]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[1], [30]>} : i64[1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [0.01]>} : f32[1]
// CHECK-NEXT:  %[[NON_MAX_SUPPRESSION:.*]] = onnx.NonMaxSuppression(%[[INPUT]], %[[INPUT_2]], %[[C]], %[[C_2]]) {center_point_box = 0} : i64[_n0, 3]
// CHECK-NEXT:  onnx.Output(%[[NON_MAX_SUPPRESSION]]) {name = "y"}
builtin.module attributes {rewrite = "boxes-by-their-corners", case = "stays: they have their corners"} {
  %0 = onnx.Input() {name = "boxes"} : f32[1, 30, 4]
  %1 = onnx.Input() {name = "scores"} : f32[1, 2, 30]
  %2 = onnx.Constant() {value = dense<i64[1], [30]>} : i64[1]
  %3 = onnx.Constant() {value = dense<f32[1], [0.01]>} : f32[1]
  %4 = onnx.NonMaxSuppression(%0, %1, %2, %3) {center_point_box = 0} : i64[_n0, 3]
  onnx.Output(%4) {name = "y"}
}
