// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "merge-transposes", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[8, 3]
// CHECK-NEXT:  onnx.Output(%[[INPUT]]) {name = "y"}
builtin.module attributes {rewrite = "merge-transposes", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[8, 3]
  %1 = onnx.Transpose(%0) {perm = [1, 0]} : f32[3, 8]
  %2 = onnx.Transpose(%1) {perm = [1, 0]} : f32[8, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "merge-transposes", case = "stays: there is no Transpose before it"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 8]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [1, 0]} : f32[8, 3]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "merge-transposes", case = "stays: there is no Transpose before it"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 8]
  %1 = onnx.Transpose(%0) {perm = [1, 0]} : f32[8, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "transpose-as-reshape", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [4, 2, 1]} : f32[4, 2, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {rewrite = "transpose-as-reshape", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 2]
  %1 = onnx.Transpose(%0) {perm = [1, 2, 0]} : f32[4, 2, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "transpose-as-reshape", case = "stays: the Transpose has perm = [0, 2, 1]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 2]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 1]} : f32[1, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "transpose-as-reshape", case = "stays: the Transpose has perm = [0, 2, 1]"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 2]
  %1 = onnx.Transpose(%0) {perm = [0, 2, 1]} : f32[1, 2, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "merge-transposes-across-unit-axes", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 3, 6]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [3, 1, 3, 6]} : f32[3, 1, 3, 6]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {rewrite = "merge-transposes-across-unit-axes", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 3, 6]
  %1 = onnx.Transpose(%0) {perm = [0, 1, 3, 2]} : f32[1, 3, 6, 3]
  %2 = onnx.Reshape(%1) {shape = [3, 1, 6, 3]} : f32[3, 1, 6, 3]
  %3 = onnx.Transpose(%2) {perm = [0, 1, 3, 2]} : f32[3, 1, 3, 6]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "merge-transposes-across-unit-axes", case = "stays: the Reshape has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 3, 6]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 1, 3, 2]} : f32[1, 3, 6, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [3, 1, 6, 3]} : f32[3, 1, 6, 3]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [0, 1, 3, 2]} : f32[3, 1, 3, 6]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y1"}
builtin.module attributes {rewrite = "merge-transposes-across-unit-axes", case = "stays: the Reshape has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 3, 6]
  %1 = onnx.Transpose(%0) {perm = [0, 1, 3, 2]} : f32[1, 3, 6, 3]
  %2 = onnx.Reshape(%1) {shape = [3, 1, 6, 3]} : f32[3, 1, 6, 3]
  %3 = onnx.Transpose(%2) {perm = [0, 1, 3, 2]} : f32[3, 1, 3, 6]
  onnx.Output(%3) {name = "y0"}
  onnx.Output(%2) {name = "y1"}
}

// -----

// CHECK-LABEL: rewrite = "transpose-before-expanding", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 1, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 1, 4]} : f32[1, 1, 1, 4]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[RESHAPE]]) {shape = [2, 3, 4, 4]} : f32[2, 3, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[EXPAND]]) {name = "y"}
builtin.module attributes {rewrite = "transpose-before-expanding", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 1, 1]
  %1 = onnx.Expand(%0) {shape = [2, 4, 3, 4]} : f32[2, 4, 3, 4]
  %2 = onnx.Transpose(%1) {perm = [0, 2, 3, 1]} : f32[2, 3, 4, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "transpose-before-expanding", case = "stays: the Expand has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 1, 1]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[INPUT]]) {shape = [2, 4, 3, 4]} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[EXPAND]]) {perm = [0, 2, 3, 1]} : f32[2, 3, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[EXPAND]]) {name = "y1"}
builtin.module attributes {rewrite = "transpose-before-expanding", case = "stays: the Expand has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 1, 1]
  %1 = onnx.Expand(%0) {shape = [2, 4, 3, 4]} : f32[2, 4, 3, 4]
  %2 = onnx.Transpose(%1) {perm = [0, 2, 3, 1]} : f32[2, 3, 4, 4]
  onnx.Output(%2) {name = "y0"}
  onnx.Output(%1) {name = "y1"}
}

// -----

// CHECK-LABEL: rewrite = "sink-transpose", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [2]} : f32[1, 2, 1, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[REDUCE_SUM]]) {shape = [1, 2, 3, 1]} : f32[1, 2, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {rewrite = "sink-transpose", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
  %1 = onnx.Transpose(%0) {perm = [0, 1, 3, 2]} : f32[1, 2, 3, 3]
  %2 = onnx.ReduceSum(%1) {axes = [3]} : f32[1, 2, 3, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sink-transpose", case = "stays: the Transpose has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 1, 3, 2]} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[TRANSPOSE]]) {axes = [3]} : f32[1, 2, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE]]) {name = "y1"}
builtin.module attributes {rewrite = "sink-transpose", case = "stays: the Transpose has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
  %1 = onnx.Transpose(%0) {perm = [0, 1, 3, 2]} : f32[1, 2, 3, 3]
  %2 = onnx.ReduceSum(%1) {axes = [3]} : f32[1, 2, 3, 1]
  onnx.Output(%2) {name = "y0"}
  onnx.Output(%1) {name = "y1"}
}
