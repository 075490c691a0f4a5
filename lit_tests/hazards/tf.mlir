// RUN: onnxc-opt %s --split-input-file --target tf -p separate-hazards | filecheck %s

// CHECK-LABEL: hazard = "box-limit-wraps", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "boxes"} : f32[1, 5, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "scores"} : f32[1, 1, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1], [0.5]>} : f32[1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i64[1], [2147483647]>} : i64[1]
// CHECK-NEXT:  %[[NON_MAX_SUPPRESSION:.*]] = onnx.NonMaxSuppression(%[[INPUT]], %[[INPUT_2]], %[[C_2]], %[[C]]) {center_point_box = 0} : i64[kept, 3]
// CHECK-NEXT:  onnx.Output(%[[NON_MAX_SUPPRESSION]]) {name = "y"}
builtin.module attributes {hazard = "box-limit-wraps", case = "fires"} {
  %boxes = onnx.Input() {name = "boxes"} : f32[1, 5, 4]
  %scores = onnx.Input() {name = "scores"} : f32[1, 1, 5]
  %limit = onnx.Constant() {value = dense<i64[1], [9223372036854775807]>} : i64[1]
  %overlap = onnx.Constant() {value = dense<f32[1], [0.5]>} : f32[1]
  %y = onnx.NonMaxSuppression(%boxes, %scores, %limit, %overlap) {center_point_box = 0} : i64[kept, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "box-limit-wraps", case = "stays: a small limit"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "boxes"} : f32[1, 5, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "scores"} : f32[1, 1, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[1], [3]>} : i64[1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [0.5]>} : f32[1]
// CHECK-NEXT:  %[[NON_MAX_SUPPRESSION:.*]] = onnx.NonMaxSuppression(%[[INPUT]], %[[INPUT_2]], %[[C]], %[[C_2]]) {center_point_box = 0} : i64[kept, 3]
// CHECK-NEXT:  onnx.Output(%[[NON_MAX_SUPPRESSION]]) {name = "y"}
builtin.module attributes {hazard = "box-limit-wraps", case = "stays: a small limit"} {
  %boxes = onnx.Input() {name = "boxes"} : f32[1, 5, 4]
  %scores = onnx.Input() {name = "scores"} : f32[1, 1, 5]
  %limit = onnx.Constant() {value = dense<i64[1], [3]>} : i64[1]
  %overlap = onnx.Constant() {value = dense<f32[1], [0.5]>} : f32[1]
  %y = onnx.NonMaxSuppression(%boxes, %scores, %limit, %overlap) {center_point_box = 0} : i64[kept, 3]
  onnx.Output(%y) {name = "y"}
}
