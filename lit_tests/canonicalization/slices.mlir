// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "merge-slices", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 0, start = 3, step = -1} : f32[2, 3, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "merge-slices", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Slice(%0) {axis = 1, end = 4, start = 1, step = 1} : f32[2, 3, 3, 4]
  %2 = onnx.Slice(%1) {axis = 1, end = -1, start = 2, step = -1} : f32[2, 3, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "merge-slices", case = "stays: the Slice has axis = 0"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 4, start = 1, step = 1} : f32[2, 3, 3, 4]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[SLICE]]) {axis = 0, end = -1, start = 2, step = -1} : f32[3, 3, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[SLICE_2]]) {name = "y"}
builtin.module attributes {rewrite = "merge-slices", case = "stays: the Slice has axis = 0"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Slice(%0) {axis = 1, end = 4, start = 1, step = 1} : f32[2, 3, 3, 4]
  %2 = onnx.Slice(%1) {axis = 0, end = -1, start = 2, step = -1} : f32[3, 3, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "slice-of-concat", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 6]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 6, start = 3, step = 1} : f32[1, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "slice-of-concat", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 6]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 3], [0.0, 0.0, 0.0]>} : f32[1, 1, 3]
  %2 = onnx.Concat(%1, %0) {axis = 2} : f32[1, 1, 9]
  %3 = onnx.Slice(%2) {axis = 2, end = 9, start = 6, step = 1} : f32[1, 1, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "slice-of-concat", case = "stays: the Slice has axis = 1"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 3], [0.0, 0.0, 0.0]>} : f32[1, 1, 3]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[C]], %[[INPUT]]) {axis = 2} : f32[1, 1, 9]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[CONCAT]]) {axis = 1, end = 9, start = 6, step = 1} : f32[1, 3, 9]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "slice-of-concat", case = "stays: the Slice has axis = 1"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 6]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 3], [0.0, 0.0, 0.0]>} : f32[1, 1, 3]
  %2 = onnx.Concat(%1, %0) {axis = 2} : f32[1, 1, 9]
  %3 = onnx.Slice(%2) {axis = 1, end = 9, start = 6, step = 1} : f32[1, 3, 9]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "concat-of-adjacent-slices", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 3, start = 0, step = 1} : f32[2, 3, 3, 4]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SLICE]], %[[INPUT]]) {axis = 1} : f32[2, 7, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "concat-of-adjacent-slices", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Slice(%0) {axis = 1, end = 1, start = 0, step = 1} : f32[2, 1, 3, 4]
  %2 = onnx.Slice(%0) {axis = 1, end = 3, start = 1, step = 1} : f32[2, 2, 3, 4]
  %3 = onnx.Concat(%1, %2, %0) {axis = 1} : f32[2, 7, 3, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "concat-of-adjacent-slices", case = "stays: the Slice has axis = 0"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 1, start = 0, step = 1} : f32[2, 1, 3, 4]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 0, end = 3, start = 1, step = 1} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SLICE]], %[[SLICE_2]], %[[INPUT]]) {axis = 1} : f32[2, 9, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "concat-of-adjacent-slices", case = "stays: the Slice has axis = 0"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Slice(%0) {axis = 1, end = 1, start = 0, step = 1} : f32[2, 1, 3, 4]
  %2 = onnx.Slice(%0) {axis = 0, end = 3, start = 1, step = 1} : f32[2, 4, 3, 4]
  %3 = onnx.Concat(%1, %2, %0) {axis = 1} : f32[2, 9, 3, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "merge-concats", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[INPUT]], %[[INPUT]]) {axis = 0} : f32[6, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "merge-concats", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Concat(%0, %0) {axis = 0} : f32[4, 4, 3, 4]
  %2 = onnx.Concat(%1, %0) {axis = 0} : f32[6, 4, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "merge-concats", case = "stays: the Concat has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[INPUT]]) {axis = 0} : f32[4, 4, 3, 4]
// CHECK-NEXT:  %[[CONCAT_2:.*]] = onnx.Concat(%[[CONCAT]], %[[INPUT]]) {axis = 0} : f32[6, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[CONCAT_2]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y1"}
builtin.module attributes {rewrite = "merge-concats", case = "stays: the Concat has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Concat(%0, %0) {axis = 0} : f32[4, 4, 3, 4]
  %2 = onnx.Concat(%1, %0) {axis = 0} : f32[6, 4, 3, 4]
  onnx.Output(%2) {name = "y0"}
  onnx.Output(%1) {name = "y1"}
}

// -----

// CHECK-LABEL: rewrite = "gather-as-slice", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 2, start = 1, step = 1} : f32[3, 1]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "gather-as-slice", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2]
  %1 = onnx.Constant() {value = dense<i64[1], [1]>} : i64[1]
  %2 = onnx.Gather(%0, %1) {axis = 1} : f32[3, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-as-slice", case = "stays: an operand of the Gather is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[1]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[INPUT_2]]) {axis = 1} : f32[3, 1]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "gather-as-slice", case = "stays: an operand of the Gather is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2]
  %1 = onnx.Input() {name = "w"} : i64[1]
  %2 = onnx.Gather(%0, %1) {axis = 1} : f32[3, 1]
  onnx.Output(%2) {name = "y"}
}
