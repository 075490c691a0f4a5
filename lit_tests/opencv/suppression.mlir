// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "suppress-by-positive-scores", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "boxes"} : f32[1, 5, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "scores"} : f32[1, 1, 5]
// CHECK:       %[[CLIP:.*]] = onnx.Clip(%[[INPUT_2]]) {max = 0, min = -inf} : f32[1, 1, 5]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%{{.*}}, %[[CLIP]]) : f32[1, 1, 5]
// CHECK:       %[[DIV:.*]] = onnx.Div(%{{.*}}, %[[SUB]]) : f32[1, 1, 5]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[INPUT_2]], %[[DIV]]) : f32[1, 1, 5]
// CHECK:       %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 2, start = 0, step = 1} : f32[1, 5, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 4, start = 2, step = 1} : f32[1, 5, 2]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[SLICE_2]], %[[SLICE]]) : f32[1, 5, 2]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[SUB_2]]) : f32[1, 5, 2]
// CHECK:       %[[REDUCE_MIN:.*]] = onnx.ReduceMin(%[[ABS]]) {axes = [2]} : f32[1, 5, 1]
// CHECK:       %[[GREATER:.*]] = onnx.Greater(%[[REDUCE_MIN]], %{{.*}}) : bool[1, 5, 1]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[GREATER]], %[[INPUT]], %{{.*}}) : f32[1, 5, 4]
// CHECK-NEXT:  %[[SUPPRESSION:.*]] = opencv.Suppression(%[[WHERE]], %[[MAX]], %{{.*}}, %{{.*}}, %{{.*}}) {center_point_box = 0} : i64[_n0, 3]
// CHECK-NEXT:  onnx.Output(%[[SUPPRESSION]]) {name = "y"}
builtin.module attributes {rewrite = "suppress-by-positive-scores", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "boxes"} : f32[1, 5, 4]
  %1 = onnx.Input() {name = "scores"} : f32[1, 1, 5]
  %2 = onnx.Constant() {value = dense<i64[1], [3]>} : i64[1]
  %3 = onnx.Constant() {value = dense<f32[1], [0.5]>} : f32[1]
  %4 = onnx.Constant() {value = dense<f32[1], [-3.0]>} : f32[1]
  %5 = onnx.NonMaxSuppression(%0, %1, %2, %3, %4) {center_point_box = 0} : i64[_n0, 3]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "suppress-by-positive-scores", case = "fires: the threshold is 0, so the scores stay"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "boxes"} : f32[1, 5, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "scores"} : f32[1, 1, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[1], [3]>} : i64[1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [0.5]>} : f32[1]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[1], [0.0]>} : f32[1]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 2, start = 0, step = 1} : f32[1, 5, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 4, start = 2, step = 1} : f32[1, 5, 2]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[SLICE_2]], %[[SLICE]]) : f32[1, 5, 2]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[SUB]]) : f32[1, 5, 2]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {{.*}} : f32[1, 5, 4]
// CHECK-NEXT:  %[[REDUCE_MIN:.*]] = onnx.ReduceMin(%[[ABS]]) {axes = [2]} : f32[1, 5, 1]
// CHECK-NEXT:  %[[C_5:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[GREATER:.*]] = onnx.Greater(%[[REDUCE_MIN]], %[[C_5]]) : bool[1, 5, 1]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[GREATER]], %[[INPUT]], %[[C_4]]) : f32[1, 5, 4]
// CHECK-NEXT:  %[[SUPPRESSION:.*]] = opencv.Suppression(%[[WHERE]], %[[INPUT_2]], %[[C]], %[[C_2]], %[[C_3]]) {center_point_box = 0} : i64[_n0, 3]
// CHECK-NEXT:  onnx.Output(%[[SUPPRESSION]]) {name = "y"}
builtin.module attributes {rewrite = "suppress-by-positive-scores", case = "fires: the threshold is 0, so the scores stay", declines = "never"} {
  %0 = onnx.Input() {name = "boxes"} : f32[1, 5, 4]
  %1 = onnx.Input() {name = "scores"} : f32[1, 1, 5]
  %2 = onnx.Constant() {value = dense<i64[1], [3]>} : i64[1]
  %3 = onnx.Constant() {value = dense<f32[1], [0.5]>} : f32[1]
  %4 = onnx.Constant() {value = dense<f32[1], [0.0]>} : f32[1]
  %5 = onnx.NonMaxSuppression(%0, %1, %2, %3, %4) {center_point_box = 0} : i64[_n0, 3]
  onnx.Output(%5) {name = "y"}
}
