// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "hoist-transpose", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 3, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT_2]]) {perm = [0, 3, 1, 2]} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[TRANSPOSE]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "hoist-transpose", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Input() {name = "w"} : f32[2, 3, 4, 4]
  %2 = onnx.Transpose(%0) {perm = [0, 2, 3, 1]} : f32[2, 3, 4, 4]
  %3 = onnx.Add(%2, %1) : f32[2, 3, 4, 4]
  %4 = onnx.Transpose(%3) {perm = [0, 3, 1, 2]} : f32[2, 4, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "hoist-transpose", case = "stays: the Add has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 3, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 3, 1]} : f32[2, 3, 4, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[TRANSPOSE]], %[[INPUT_2]]) : f32[2, 3, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[ADD]]) {perm = [0, 3, 1, 2]} : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y1"}
builtin.module attributes {rewrite = "hoist-transpose", case = "stays: the Add has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Input() {name = "w"} : f32[2, 3, 4, 4]
  %2 = onnx.Transpose(%0) {perm = [0, 2, 3, 1]} : f32[2, 3, 4, 4]
  %3 = onnx.Add(%2, %1) : f32[2, 3, 4, 4]
  %4 = onnx.Transpose(%3) {perm = [0, 3, 1, 2]} : f32[2, 4, 3, 4]
  onnx.Output(%4) {name = "y0"}
  onnx.Output(%3) {name = "y1"}
}

// -----

// CHECK-LABEL: rewrite = "hoist-reshape", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1], [0.1]>} : f32[1, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "hoist-reshape", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Reshape(%0) {shape = [2, 1, 1, 3]} : f32[2, 1, 1, 3]
  %2 = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [0.1]>} : f32[1, 1, 1, 1]
  %3 = onnx.Mul(%1, %2) : f32[2, 1, 1, 3]
  %4 = onnx.Reshape(%3) {shape = [2, 3]} : f32[2, 3]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "hoist-reshape", case = "stays: the Mul has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [2, 1, 1, 3]} : f32[2, 1, 1, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [0.1]>} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE]], %[[C]]) : f32[2, 1, 1, 3]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[MUL]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y1"}
builtin.module attributes {rewrite = "hoist-reshape", case = "stays: the Mul has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Reshape(%0) {shape = [2, 1, 1, 3]} : f32[2, 1, 1, 3]
  %2 = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [0.1]>} : f32[1, 1, 1, 1]
  %3 = onnx.Mul(%1, %2) : f32[2, 1, 1, 3]
  %4 = onnx.Reshape(%3) {shape = [2, 3]} : f32[2, 3]
  onnx.Output(%4) {name = "y0"}
  onnx.Output(%3) {name = "y1"}
}
