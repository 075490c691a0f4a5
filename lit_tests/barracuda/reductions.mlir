// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "reduce-last-axis-first", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 258]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[INPUT]]) {axes = [3]} : f32[1, 2, 3, 1]
// CHECK-NEXT:  %[[REDUCE_MEAN_2:.*]] = onnx.ReduceMean(%[[REDUCE_MEAN]]) {axes = [2]} : f32[1, 2, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MEAN_2]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-last-axis-first", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 3, 258]
  %y = onnx.ReduceMean(%x) {axes = [2, 3]} : f32[1, 2, 1, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-last-axis-first", case = "stays: no axis loses a tail, and the results are few"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 260]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[INPUT]]) {axes = [2, 3]} : f32[1, 2, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MEAN]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-last-axis-first", case = "stays: no axis loses a tail, and the results are few"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 3, 260]
  %y = onnx.ReduceMean(%x) {axes = [2, 3]} : f32[1, 2, 1, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-between-other-axes", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 257, 257]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 3, 2, 1]} : f32[1, 257, 257, 2]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[TRANSPOSE]]) {axes = [3]} : f32[1, 257, 257, 1]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[REDUCE_SUM]]) {perm = [0, 3, 2, 1]} : f32[1, 1, 257, 257]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-between-other-axes", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 257, 257]
  %y = onnx.ReduceSum(%x) {axes = [1]} : f32[1, 1, 257, 257]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-between-other-axes", case = "stays: one dispatch covers the results"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 255, 255]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [1]} : f32[1, 1, 255, 255]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-between-other-axes", case = "stays: one dispatch covers the results"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 255, 255]
  %y = onnx.ReduceSum(%x) {axes = [1]} : f32[1, 1, 255, 255]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-four-times-the-length", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, length]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT]], %[[INPUT]]) : bool[2, length]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[LESS]]) {to = element<f32>} : f32[2, length]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[RETYPE]], %[[RETYPE]], %[[RETYPE]]) {axis = 1} : f32[2, 4*length]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[CONCAT]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-four-times-the-length", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, length]
  %y = onnx.ReduceSum(%x) {axes = [1]} : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-four-times-the-length", case = "fires: copies change no mean"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, length]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[INPUT]], %[[INPUT]], %[[INPUT]]) {axis = 1} : f32[2, 4*length]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[CONCAT]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MEAN]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-four-times-the-length", case = "fires: copies change no mean"} {
  %x = onnx.Input() {name = "x"} : f32[2, length]
  %y = onnx.ReduceMean(%x) {axes = [1]} : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-four-times-the-length", case = "fires: ones change no product"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, length]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT]], %[[INPUT]]) : bool[2, length]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[LESS]]) {to = element<f32>} : f32[2, length]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RETYPE]], %[[C]]) : f32[2, length]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[ADD]], %[[ADD]], %[[ADD]]) {axis = 1} : f32[2, 4*length]
// CHECK-NEXT:  %[[REDUCE_PROD:.*]] = onnx.ReduceProd(%[[CONCAT]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_PROD]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-four-times-the-length", case = "fires: ones change no product"} {
  %x = onnx.Input() {name = "x"} : f32[2, length]
  %y = onnx.ReduceProd(%x) {axes = [1]} : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-four-times-the-length", case = "stays: the length is fixed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, 258]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [1]} : f32[batch, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-four-times-the-length", case = "stays: the length is fixed"} {
  %x = onnx.Input() {name = "x"} : f32[batch, 258]
  %y = onnx.ReduceSum(%x) {axes = [1]} : f32[batch, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-the-tail-apart", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 258]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 256, start = 0, step = 1} : f32[2, 256]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 258, start = 256, step = 1} : f32[2, 2]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[SLICE]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  %[[REDUCE_MAX_2:.*]] = onnx.ReduceMax(%[[SLICE_2]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[REDUCE_MAX]], %[[REDUCE_MAX_2]]) : f32[2, 1]
// CHECK-NEXT:  onnx.Output(%[[MAX]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-the-tail-apart", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 258]
  %y = onnx.ReduceMax(%x) {axes = [1]} : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-the-tail-apart", case = "fires: the tail is lost in the second round"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 65600]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 65536, start = 0, step = 1} : f32[1, 65536]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 65600, start = 65536, step = 1} : f32[1, 64]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[SLICE]]) {axes = [1]} : f32[1, 1]
// CHECK-NEXT:  %[[REDUCE_SUM_2:.*]] = onnx.ReduceSum(%[[SLICE_2]]) {axes = [1]} : f32[1, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[REDUCE_SUM]], %[[REDUCE_SUM_2]]) : f32[1, 1]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-the-tail-apart", case = "fires: the tail is lost in the second round"} {
  %x = onnx.Input() {name = "x"} : f32[1, 65600]
  %y = onnx.ReduceSum(%x) {axes = [1]} : f32[1, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduce-the-tail-apart", case = "stays: the tail fills a thread"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 260]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[INPUT]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MAX]]) {name = "y"}
builtin.module attributes {rewrite = "reduce-the-tail-apart", case = "stays: the tail fills a thread"} {
  %x = onnx.Input() {name = "x"} : f32[2, 260]
  %y = onnx.ReduceMax(%x) {axes = [1]} : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}
